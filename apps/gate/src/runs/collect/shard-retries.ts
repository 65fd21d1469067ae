import type { ShardId, ShardSetback } from '@heldout/contracts';
import { LOG, type Log, runFields } from '@heldout/platform';
import { Inject, Injectable } from '@nestjs/common';
import { Meters } from '../../base/meters';
import { type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { Transactions } from '../../base/transactions';
import { Shards } from '../dispatch/shards';
import { EarlierMisses } from '../kept/earlier-misses';
import { hasEvaluator, lockAndLoadRun } from '../state/run';
import { RunKinds } from '../state/run-kinds';

const RETRIES_IF_UNPROVEN = 2;

const backoffMs = (faults: number) => Math.min(500 * 2 ** faults, 30_000);

/** A fault of the infrastructure is retried and never scored. */
@Injectable()
export class ShardRetries {
  constructor(
    private readonly transactions: Transactions,
    private readonly shards: Shards,
    private readonly kinds: RunKinds,
    private readonly misses: EarlierMisses,
    private readonly meters: Meters,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    @Inject(LOG) private readonly log: Log,
  ) {}

  /** With no `fault` the job was merely lost, paused or out of calls. That uses up no retry. */
  async retry(
    { runId, firstCase, attempt }: ShardId,
    { fault, final, timedOut, waitMs = 0, partial, advanced, calls }: ShardSetback = {},
  ): Promise<void> {
    // Also of a run that has ended, whose last calls report only now.
    if (partial) await this.misses.keep({ runId, firstCase }, partial);
    const failure = await this.transactions.run(async (work) => {
      const run = await lockAndLoadRun(work.tx, runId);
      // Naming the attempt makes this happen once, however many gates notice.
      const found = await work.tx.shard.findFirst({ where: { runId, firstCase, attempt } });
      if (!run || run.endedAt || !found) return null;

      // Kept even if the run has failed meanwhile, so that its retry draws no score again.
      const shard = {
        ...found,
        partial: partial ?? found.partial,
        reserved: calls ?? found.reserved,
        queuedAt: null,
      };
      await work.tx.shard.updateMany({ where: { runId, firstCase }, data: shard });
      await work.tx.run.updateMany({
        where: { id: runId },
        data: { evaluations: { decrement: found.reserved - shard.reserved } },
      });
      if (!run.hidden) work.afterCommit(() => this.meters.countCalls(run.arenaName, run.kind, calls ?? 0));
      if (run.status !== 'running') return null;

      if (fault !== undefined || calls === undefined) {
        // Where a trial's length is secret, so is the place of a fault in it.
        const about = {
          ...runFields(runId, run.proposalId),
          ...(!run.hidden && { firstCase }),
          attempt,
          fault,
        };
        this.log.warn(about, fault ? 'shard met a fault' : 'shard was lost');
        work.afterCommit(() => this.meters.countRetry(run.arenaName, fault === undefined ? 'lost' : 'fault'));
      }
      const faults = (advanced ? 0 : shard.faults) + (fault === undefined ? 0 : 1);
      if (final) return { run, cause: `It cannot go on: ${fault ?? ''}.` };
      const isUnproven = this.kinds.of(run).givesUpSoon && hasEvaluator(run) && run.timedCases === 0;
      const retries = isUnproven ? (timedOut ? 0 : RETRIES_IF_UNPROVEN) : Infinity;
      if (fault !== undefined && faults > Math.min(this.limits.shardRetries, retries))
        return { run, cause: `Retries ran out: ${fault}` };
      const delayMs = Math.max(waitMs, fault === undefined ? 0 : backoffMs(faults));
      if (await this.shards.queueAgain(work, run, { ...shard, faults }, delayMs)) return null;
      // Otherwise the shard waits for what others give back, and the run ends out of budget if that is too little.
      if (!fault || run.passes > 1) return null;
      return { run, cause: `maxEvaluations leaves no room to try again after this: ${fault}` };
    });
    if (failure) await this.kinds.of(failure.run).fail(failure.run, failure.cause);
  }
}
