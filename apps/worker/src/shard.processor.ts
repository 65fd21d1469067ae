import type { ShardJob, ShardReport } from '@heldout/contracts';
import { LOG, type Log, logQueueError, messageOf, runFields } from '@heldout/platform';
import {
  type ConsumerOptions,
  JOB_NAMES,
  jobIdOf,
  type QueueBackend,
  RESULT_JOB,
  spaceOf,
  unpackJob,
} from '@heldout/queue';
import { OnWorkerEvent, Processor, WorkerHost } from '@nestjs/bullmq';
import { type BeforeApplicationShutdown, Inject, Injectable, type Type } from '@nestjs/common';
import { type Job } from 'bullmq';
import { BACKEND, ResultQueues } from './result-queues';
import type { Scorer, Scoring } from './scorers/scorer';
import { sendArtifacts } from './send-artifacts';
import { WorkerMeters } from './worker-meters';

@Injectable()
export class ShardRunner {
  constructor(
    private readonly meters: WorkerMeters,
    private readonly results: ResultQueues,
    @Inject(BACKEND) private readonly backend: QueueBackend,
    @Inject(LOG) readonly log: Log,
  ) {}

  /** The report is queued before the job completes, so a finished shard is always in one queue or the other. */
  async run(queued: Job, scorer: Scorer): Promise<void> {
    if (queued.name !== JOB_NAMES.shard) return this.backend.leaveAlone(queued);
    const job = unpackJob(queued.data);
    const space = spaceOf(queued.queueName);
    const report = await this.reportOn(job, space, await this.score(job, queued, scorer));
    await this.results.of(space).add(JOB_NAMES.result, report, { ...RESULT_JOB, jobId: jobIdOf(job) });
    this.backend.savedSheets.discard(jobIdOf(job));
  }

  private async reportOn(
    job: ShardJob,
    space: string,
    { sheet, busyMs, calls, fault, timedOut, waitMs, advanced }: Scoring,
  ): Promise<ShardReport> {
    const { runId, firstCase, attempt, proposalId, secret, domain } = job;
    const shard = { runId, firstCase, attempt };
    const about = { ...runFields(runId, proposalId), ...(!secret && { firstCase }), attempt };
    const unfinished = () => ({ ...shard, partial: sheet?.encode(), calls, waitMs, advanced });
    if (fault) {
      this.meters.countFault(domain.name);
      const message = fault.message.replace(/[\p{Cc}\p{Cs}]+/gu, ' ').slice(0, 500);
      this.log.warn({ ...about, fault: message, waitMs }, 'shard met a fault');
      return { ...unfinished(), fault: message, final: fault.final, timedOut };
    }
    if (sheet!.firstEmpty() < sheet!.size) return unfinished();
    // Counters would tell anyone who can scrape them how long a hidden trial ran.
    if (!secret) {
      this.meters.countScored(domain.name, job.seeds.length, busyMs);
      this.log.debug({ ...about, cases: job.seeds.length, busyMs }, 'shard scored');
    }
    const parcels = await sendArtifacts(sheet!, this.backend.space(space).parcelsOf(jobIdOf(job)));
    return { ...shard, sheet: sheet!.encode(), busyMs, calls, parcels };
  }

  private async score(job: ShardJob, queued: Job, scorer: Scorer): Promise<Scoring> {
    try {
      return await scorer.score(job, (sheet) => this.backend.savedSheets.save(queued, sheet));
    } catch (error) {
      return { fault: { message: messageOf(error), final: false }, busyMs: 0 };
    }
  }
}

/** A processor is a class, so each queue needs one of its own. */
export function shardProcessor(queue: string, options: ConsumerOptions, scorer: Scorer): Type {
  @Processor(queue, options)
  class ShardProcessor extends WorkerHost implements BeforeApplicationShutdown {
    constructor(private readonly runner: ShardRunner) {
      super();
    }

    process(job: Job): Promise<void> {
      return this.runner.run(job, scorer);
    }

    @OnWorkerEvent('error')
    onError(err: Error): void {
      logQueueError(this.runner.log, err);
    }

    /** Shards in hand are finished while the results queue and the threads are still open. */
    beforeApplicationShutdown(): Promise<void> {
      return this.worker.close();
    }
  }
  return ShardProcessor;
}
