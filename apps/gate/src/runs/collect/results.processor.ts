import { BlobFault } from '@heldout/blobs';
import { COMMON, Heartbeat, ShardReport } from '@heldout/contracts';
import { LOG, type Log, logQueueError } from '@heldout/platform';
import { consumerOptions, JOB_NAMES, type QueueBackend, resultsQueueOf, spaceOf } from '@heldout/queue';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { type Job, UnrecoverableError, Worker } from 'bullmq';
import { LRUCache } from 'lru-cache';
import { DATABASE, JOB_LOCK_MS, QUEUE_BACKEND } from '../../base/options';
import { Artifacts } from '../artifacts/artifacts';
import { EarlierMisses } from '../kept/earlier-misses';
import type { FinishedShard } from './batch';
import { Collector, UnreadableSheet } from './collector';
import { Heartbeats } from './heartbeats';
import { ShardRetries } from './shard-retries';

/** The most that one batch can hold, from each space. */
const RESULTS_AT_ONCE = 256;

/** Takes workers' reports off each space's results queue. Any gate may take any report, any number of times. */
@Injectable()
export class ResultsProcessor {
  private readonly consumers = new Map<string, Worker>();
  private readonly spacesOfRuns = new LRUCache<string, string>({ max: 10_000 });

  constructor(
    private readonly artifacts: Artifacts,
    private readonly collector: Collector,
    private readonly retries: ShardRetries,
    private readonly misses: EarlierMisses,
    private readonly heartbeats: Heartbeats,
    @Inject(QUEUE_BACKEND) private readonly backend: QueueBackend,
    @Inject(LOG) private readonly log: Log,
    @Inject(DATABASE) private readonly db: Database,
    @Inject(JOB_LOCK_MS) private readonly jobLockMs: number,
  ) {}

  listenTo(teams: string[]): void {
    for (const space of [COMMON, ...teams].filter((each) => !this.consumers.has(each))) {
      const consumer = new Worker(resultsQueueOf(space), (job) => this.process(space, job), {
        ...consumerOptions(RESULTS_AT_ONCE, this.jobLockMs),
        ...this.backend.space(space).patient,
      });
      this.consumers.set(
        space,
        consumer.on('error', (err) => logQueueError(this.log, err)),
      );
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.consumers.values()].map((consumer) => consumer.close()));
  }

  private async process(space: string, job: Job): Promise<void> {
    if (job.name === JOB_NAMES.heartbeat)
      return this.heartbeats.note(space, Heartbeat.parse(job.data), job.timestamp);
    if (job.name !== JOB_NAMES.result) return this.backend.leaveAlone(job);
    const report = ShardReport.safeParse(job.data).data;
    if (!report) throw new UnrecoverableError('This is not a report on a shard.');
    try {
      // Otherwise one team's worker could forge another's scores.
      if ((await this.spaceOfRun(report.runId)) !== space) return;
      await ('sheet' in report ? this.store(space, report) : this.retries.retry(report, report));
    } catch (err) {
      if (err instanceof UnreadableSheet || err instanceof BlobFault)
        return this.retries.retry(report, { fault: err.message });
      this.log.warn({ err, runId: report.runId }, 'result not stored yet');
      // BullMQ keeps a job's error, and workers can read the queue, so the database's words stay out of it.
      throw new Error('The result could not be stored yet.', { cause: err });
    }
  }

  private async store(space: string, report: FinishedShard): Promise<void> {
    if (report.parcels?.length) await this.artifacts.keep(space, report, report.parcels);
    await this.collector.collect({ ...report, sheet: await this.misses.exchange(report, report.sheet) });
  }

  private async spaceOfRun(id: string): Promise<string | undefined> {
    if (!this.spacesOfRuns.has(id)) {
      const run = await this.db.run.findUnique({ where: { id }, select: { queue: true } });
      if (run) this.spacesOfRuns.set(id, spaceOf(run.queue));
    }
    return this.spacesOfRuns.get(id);
  }
}
