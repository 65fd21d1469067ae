import type { RunRow } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import type { Work } from '../../base/transactions';
import { Queues } from '../queue/queues';
import type { RunStatus } from './run';

@Injectable()
export class RunEnds {
  constructor(private readonly queues: Queues) {}

  /** Ends a run, and withdraws the shards that it no longer needs. The caller holds the run's lock. */
  async end(work: Work, run: RunRow, status: RunStatus, cause?: string | null): Promise<void> {
    await work.tx.run.updateMany({ where: { id: run.id }, data: { status, cause, endedAt: new Date() } });
    const shards = await work.tx.shard.findMany({ where: { runId: run.id } });
    if (shards.length === 0) return;
    await work.tx.shard.deleteMany({ where: { runId: run.id } });
    work.afterCommit(() => this.queues.withdraw(run.queue, shards));
  }
}
