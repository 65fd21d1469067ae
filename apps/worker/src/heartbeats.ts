import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Heartbeat } from '@heldout/contracts';
import { LOG, type Log, packageVersion, repeat, type Repeating, withDeadline } from '@heldout/platform';
import { HEARTBEAT, JOB_NAMES } from '@heldout/queue';
import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { ResultQueues } from './result-queues';
import { EvaluatorLanes } from './scorers/evaluator-lanes';
import { ScoringThreads } from './scorers/scoring-threads';

export const QUEUE_NAMES = Symbol('the queues that this worker takes');

/** Tells the gates that this worker lives, and what it can run. The queue is its only way to reach them. */
@Injectable()
export class Heartbeats implements OnApplicationBootstrap, BeforeApplicationShutdown {
  readonly id = randomUUID();
  private loop: Repeating | undefined;

  constructor(
    private readonly results: ResultQueues,
    @Inject(LOG) private readonly log: Log,
    private readonly threads: ScoringThreads,
    private readonly lanes: EvaluatorLanes,
    @Inject(QUEUE_NAMES) private readonly queues: string[],
  ) {}

  onApplicationBootstrap(): void {
    this.loop = repeat(
      async () => {
        this.lanes.logNewNotes();
        await this.send(false);
        await withDeadline(this.lanes.setConcurrency(), 3000, 'Setting limits');
      },
      HEARTBEAT.everyMs,
      (err) => this.log.warn({ err }, 'heartbeat not sent'),
    );
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.loop?.stop();
    await this.send(true).catch((err: unknown) => this.log.warn({ err }, 'goodbye not sent'));
  }

  /** The job's id is the worker's, so heartbeats do not pile up while no gate reads them. */
  private async send(leaving: boolean): Promise<void> {
    const { id, threads } = this;
    const beat: Heartbeat = {
      id,
      host: hostname(),
      version: packageVersion(),
      threads: threads.count,
      queues: this.queues,
      pins: this.lanes.pins,
      traits: this.lanes.traits,
      leaving,
    };
    const jobId = `${leaving ? 'goodbye' : 'heartbeat'}.${id}`;
    await withDeadline(
      this.results.home.add(JOB_NAMES.heartbeat, beat, { ...HEARTBEAT.options, jobId }),
      3000,
      'A heartbeat',
    );
  }
}
