import type { EvaluatorPin, EvaluatorTraits, ShardJob } from '@heldout/contracts';
import { domains } from '@heldout/domains';
import type { Evaluator } from '@heldout/evaluators';
import { type Log, logQueueError } from '@heldout/platform';
import {
  consumerOptions,
  jobIdOf,
  pauseSignal,
  type QueueSpace,
  shardQueueName,
  type Turnstile,
  turnsSignal,
  withdrawalSignal,
} from '@heldout/queue';
import { type EvaluatedDomain, isEvaluated, type Line } from '@heldout/scoring';
import { Queue } from 'bullmq';
import type { WorkerMeters } from '../worker-meters';
import type { Scorer, Scoring } from './scorer';

interface Lane {
  domain: EvaluatedDomain;
  evaluator: Evaluator;
  queue: Queue;
  turnstile?: Turnstile;
}

/** This worker's evaluators, each with its own queue. Their work is done in other processes, so it needs no thread. */
export class EvaluatorLanes implements Scorer {
  readonly all: Lane[];
  private readonly logged = new Set<string>();

  constructor(
    evaluators: Evaluator[],
    private readonly team: string,
    private readonly space: QueueSpace,
    private readonly meters: WorkerMeters,
    private readonly log: Log,
  ) {
    this.all = evaluators.flatMap((evaluator) => {
      const { spec, pin } = evaluator;
      const turnstile = spec.ratePerMinute ? space.turnstile(spec.name, spec.ratePerMinute) : undefined;
      return domains.all.filter(isEvaluated).map((domain) => {
        const queue = new Queue(shardQueueName(domain, { ...spec, pin }, team), space.patient);
        queue.on('error', (err) => logQueueError(log, err));
        meters.expectGrader(queue.name);
        return { domain, evaluator, queue, turnstile };
      });
    });
  }

  get pins(): Record<string, EvaluatorPin> {
    return Object.fromEntries(
      this.all.flatMap(({ domain, evaluator: { spec, pin } }) =>
        pin ? [[shardQueueName(domain, spec, this.team), pin]] : [],
      ),
    );
  }

  get traits(): Record<string, EvaluatorTraits> {
    return Object.fromEntries(
      this.all.map(({ queue, evaluator: { spec } }) => [
        queue.name,
        { batch: spec.batch ?? 1, repeatable: spec.repeatable ?? false },
      ]),
    );
  }

  logNewNotes(): void {
    for (const note of this.all.flatMap(({ evaluator }) => evaluator.notes()))
      if (!this.logged.has(note)) {
        this.logged.add(note);
        this.log.info(note);
      }
  }

  /** A job makes one call at a time, so a limit on jobs is one on calls. A wiped queue forgets it, so this is repeated. */
  async setConcurrency(): Promise<void> {
    await Promise.all(
      this.all.map(({ queue, evaluator }) => queue.setGlobalConcurrency(evaluator.spec.concurrency)),
    );
  }

  /** A stalled job goes back to the gate, which must count its calls before it runs again. */
  consumers(jobLockMs: number): ReturnType<Scorer['consumers']> {
    return this.all.map(({ queue, evaluator }) => ({
      queue: queue.name,
      options: { ...consumerOptions(evaluator.spec.concurrency, jobLockMs), maxStalledCount: 0 },
    }));
  }

  async score(job: ShardJob, save: Line['save']): Promise<Scoring> {
    const { signals } = this.space;
    const { meters } = this;
    const startedAt = performance.now();
    const { domain, evaluator, queue, turnstile } = this.laneOf(job);
    const evaluated = await domain.evaluateShard(job, {
      save,
      batch: evaluator.spec.batch ?? 1,
      takeTurns: (turns) => signals.count(turnsSignal(job.runId), turns),
      elapsedMs: () => performance.now() - startedAt,
      // A paused job goes back to the gate, so that it holds no slot and can still be cancelled.
      async clear() {
        await turnstile?.();
        const [waitMs, withdrawnMs] = await Promise.all([
          signals.msLeft(pauseSignal(queue.name)),
          signals.msLeft(withdrawalSignal(jobIdOf(job))),
        ]);
        return waitMs > 0 || withdrawnMs > 0 ? { waitMs } : undefined;
      },
      async call(asked) {
        const answers = await evaluator.callAll(asked);
        meters.countGraderFaults(queue.name, answers, job.secret);
        const waitMs = Math.max(
          ...answers.map((answer) => (answer?.kind === 'scored' ? 0 : (answer?.retryAfterMs ?? 0))),
        );
        if (waitMs > 0) await signals.raise(pauseSignal(queue.name), waitMs);
        return answers;
      },
    });
    return { ...evaluated, busyMs: performance.now() - startedAt };
  }

  async close(): Promise<void> {
    await Promise.all(this.all.flatMap(({ queue, evaluator }) => [queue.close(), evaluator.close()]));
  }

  private laneOf(job: ShardJob): Lane {
    const wanted = domains.get(job.domain);
    return this.all.find(
      ({ domain, evaluator }) =>
        domain === wanted && domain.evaluator(job.config).name === evaluator.spec.name,
    )!;
  }
}
