import { BlobFault } from '@heldout/blobs';
import { Heartbeat, ShardReport } from '@heldout/contracts';
import { LOG, type Log, logQueueError } from '@heldout/platform';
import { JOB_NAMES, type QueueBackend } from '@heldout/queue';
import { OnWorkerEvent, WorkerHost } from '@nestjs/bullmq';
import { Inject, Injectable } from '@nestjs/common';
import { type Job, UnrecoverableError } from 'bullmq';
import { QUEUE_BACKEND } from '../../base/options';
import { Artifacts } from '../artifacts/artifacts';
import type { FinishedShard } from './batch';
import { Collector, UnreadableSheet } from './collector';
import { Heartbeats } from './heartbeats';
import { ShardRetries } from './shard-retries';

/** Takes workers' reports off the results queue. Any gate may take any report, any number of times. */
@Injectable()
export class ResultsProcessor extends WorkerHost {
  constructor(
    private readonly artifacts: Artifacts,
    private readonly collector: Collector,
    private readonly retries: ShardRetries,
    private readonly heartbeats: Heartbeats,
    @Inject(QUEUE_BACKEND) private readonly backend: QueueBackend,
    @Inject(LOG) private readonly log: Log,
  ) {
    super();
  }

  async process(job: Job): Promise<void> {
    if (job.name === JOB_NAMES.heartbeat)
      return this.heartbeats.note(Heartbeat.parse(job.data), job.timestamp);
    if (job.name !== JOB_NAMES.result) return this.backend.leaveAlone(job);
    const report = ShardReport.safeParse(job.data).data;
    if (!report) throw new UnrecoverableError('This is not a report on a shard.');
    try {
      await ('sheet' in report ? this.store(report) : this.retries.retry(report, report));
    } catch (err) {
      if (err instanceof UnreadableSheet || err instanceof BlobFault)
        return this.retries.retry(report, { fault: err.message });
      this.log.warn({ err, runId: report.runId }, 'result not stored yet');
      // BullMQ keeps a job's error, and workers can read the queue, so the database's words stay out of it.
      throw new Error('The result could not be stored yet.', { cause: err });
    }
  }

  private async store(report: FinishedShard): Promise<void> {
    if (report.parcels?.length) await this.artifacts.keep(report, report.parcels);
    await this.collector.collect(report);
  }

  @OnWorkerEvent('error')
  onError(err: Error): void {
    logQueueError(this.log, err);
  }
}
