import { teamOf } from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { Database, RunRow, ShardRow, Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { Meters } from '../../base/meters';
import { DATABASE } from '../../base/options';
import type { Work } from '../../base/transactions';
import { KeptScores } from '../kept/kept-scores';
import { Queues } from '../queue/queues';
import { Traits } from '../queue/traits';
import { callsPerCase, configOf, domainOf, hasEvaluator, type Run, type RunTerms } from '../state/run';
import { RunKinds } from '../state/run-kinds';
import { mostCalls, type Pace, withNextShards } from './next-shards';
import { BYTES_AT_ONCE, largestRowBytes } from './row-bytes';
import { jobsFor } from './shard-jobs';

/** Writes shards down, and queues them once that has been committed. The caller holds the run's lock. */
@Injectable()
export class Shards {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly queues: Queues,
    private readonly kinds: RunKinds,
    private readonly traits: Traits,
    private readonly kept: KeptScores,
    private readonly meters: Meters,
  ) {}

  /** Sets a run going, and queues its first shards. */
  async start(work: Work, made: RunRow): Promise<void> {
    const { tx } = work;
    const { ownerId, kind, queue } = made;
    await tx.run.updateMany({
      where: { id: made.id, status: 'queued' },
      data: { status: 'running', startedAt: new Date() },
    });
    const ownersRuns = await tx.run.count({ where: { status: 'running', ownerId, kind, queue } });
    const { run, shards } = withNextShards(made, 0, await this.paceOf(tx, made, ownersRuns), new Date());
    await tx.shard.createMany({ data: shards });
    await tx.run.updateMany({
      where: { id: run.id },
      data: { plannedCases: run.plannedCases, evaluations: run.evaluations },
    });
    work.afterCommit(() => this.dispatch(run, shards));
    // Its true count would tell how long it ran.
    if (run.hidden && hasEvaluator(run))
      work.afterCommit(() =>
        this.meters.countCalls(run.arenaName, run.kind, run.maxCases * callsPerCase(run)),
      );
  }

  async paceOf(tx: Transaction, run: RunTerms, ownersRuns: number): Promise<Pace> {
    const timing = this.domains.get(domainOf(run)).timing(configOf(run));
    const rowsThatFit = Math.max(1, Math.floor(BYTES_AT_ONCE / (await largestRowBytes(tx, run))));
    return {
      timing: { ...timing, mostCasesAShard: Math.min(timing.mostCasesAShard ?? Infinity, rowsThatFit) },
      mayStopEarly: this.kinds.of(run).mayStopEarly,
      batch: this.traits.of(run.queue).batch,
      busySlots: this.queues.busySlots(run.queue),
      allSlots: this.queues.allSlots(run.queue),
      ownersRuns: Math.max(1, ownersRuns),
    };
  }

  /** False if the run's allowance cannot cover another attempt. */
  async queueAgain(work: Work, run: Run, shard: ShardRow, delayMs = 0): Promise<boolean> {
    const reserved = mostCalls(run, shard.cases, shard.faults);
    const { count } = await work.tx.run.updateMany({
      where: {
        id: run.id,
        evaluations: run.allowance === null ? undefined : { lte: run.allowance - reserved },
      },
      data: { evaluations: { increment: reserved } },
    });
    if (count === 0) return false;
    const again = { ...shard, attempt: shard.attempt + 1, reserved, queuedAt: new Date() };
    await work.tx.shard.updateMany({ where: { runId: run.id, firstCase: shard.firstCase }, data: again });
    work.afterCommit(() => this.dispatch(run, [again], delayMs));
    return true;
  }

  /** Takes up a failed run at its unscored cases. */
  async resume(work: Work, id: string, allowance: number | null): Promise<RunRow> {
    const { tx } = work;
    const run = await tx.run.update({ where: { id }, data: { status: 'running', cause: null, allowance } });
    await tx.shard.updateMany({ where: { runId: id }, data: { faults: 0 } });
    // An attempt that is still out must report first, or what it drew would go unnoted.
    for (const shard of await tx.shard.findMany({ where: { runId: id, queuedAt: null } }))
      await this.queueAgain(work, run, shard);
    return run;
  }

  async dispatch(run: Run, shards: ShardRow[], delayMs = 0): Promise<void> {
    if (shards.length === 0) return;
    for await (const jobs of jobsFor(this.db, this.kinds.of(run), run, await this.kept.fillIn(run, shards)))
      await this.queues.add(run.queue, teamOf(run.arenaName), jobs, delayMs);
  }
}
