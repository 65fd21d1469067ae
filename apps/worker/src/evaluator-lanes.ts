import type { ShardJob } from '@heldout/contracts';
import type { Evaluator } from '@heldout/evaluators';
import { type EvaluatedShard, external, type ExternalConfig, ShardEvaluation } from '@heldout/external';
import { type Log, logQueueError } from '@heldout/platform';
import { type QueueBackend, shardQueueName, type Turnstile } from '@heldout/queue';
import { Queue } from 'bullmq';

interface Lane {
  evaluator: Evaluator;
  queue: Queue;
  turnstile?: Turnstile;
}

/** This worker's evaluators, each with its own queue. Their work is done in other processes, so it needs no thread. */
export class EvaluatorLanes {
  readonly all: Lane[];

  constructor(evaluators: Evaluator[], backend: QueueBackend, log: Log) {
    this.all = evaluators.map((evaluator) => {
      const { name, ratePerMinute } = evaluator.spec;
      const queue = new Queue(shardQueueName(external, evaluator.spec), backend.patient).on('error', (err) =>
        logQueueError(log, err),
      );
      return {
        evaluator,
        queue,
        turnstile: ratePerMinute ? backend.turnstile(name, ratePerMinute) : undefined,
      };
    });
  }

  /** A job makes one call at a time, so a limit on jobs is one on calls. A wiped queue forgets it, so this is repeated. */
  async setConcurrency(): Promise<void> {
    await Promise.all(
      this.all.map(({ queue, evaluator }) => queue.setGlobalConcurrency(evaluator.spec.concurrency)),
    );
  }

  score(job: ShardJob): Promise<EvaluatedShard> {
    const { evaluator, turnstile } = this.all.find(
      ({ evaluator }) => evaluator.spec.name === (job.config as ExternalConfig).evaluator,
    )!;
    return new ShardEvaluation(job, async (call, wantsArtifacts) => {
      await turnstile?.();
      return evaluator.call(call, wantsArtifacts);
    }).run();
  }

  async close(): Promise<void> {
    await Promise.all(this.all.flatMap(({ queue, evaluator }) => [queue.close(), evaluator.close()]));
  }
}
