import { LIMITS } from '@heldout/contracts';
import { addSheet, type SweepTally } from '@heldout/scoring';
import { lockOwner, type RunRow, type Transaction } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import { charge } from '../../base/access/quotas';
import { Transactions, type Work } from '../../base/transactions';
import { Shards } from '../../runs/dispatch/shards';
import {
  callsPerCase,
  type Counter,
  lockAndLoadRun,
  type RunKind,
  type RunStatus,
  type RunTerms,
} from '../../runs/state/run';
import { RunEnds } from '../../runs/state/run-ends';
import { RunKinds } from '../../runs/state/run-kinds';

/** Bounds the shards that one token can have in the queue, however many sweeps it starts. */
const MOST_RUNNING_A_TOKEN = 4;

/** A sweep counts every case and then ends. It touches neither the ledger nor the champion. */
@Injectable()
export class SweepRuns implements RunKind {
  readonly mayStopEarly = false;
  readonly split = 'practice';
  readonly outlivesItsConfig = true;
  /** A sweep is most likely somebody's first try, and they want the error now. */
  readonly givesUpSoon = true;

  constructor(
    private readonly transactions: Transactions,
    private readonly shards: Shards,
    private readonly ends: RunEnds,
    runKinds: RunKinds,
  ) {
    runKinds.register('sweep', this);
  }

  keepsOrderOfFile({ maxCases, caseSetSize }: RunTerms): boolean {
    return maxCases === caseSetSize;
  }

  /** A traced sweep keeps the artifacts of its first few evaluations. Private cases never give any. */
  jobTerms(run: RunTerms, firstCase: number): ReturnType<RunKind['jobTerms']> {
    const { traces, hidden } = run;
    const length = LIMITS.sweepEvaluationsWithArtifacts - firstCase * callsPerCase(run);
    return traces && !hidden && length > 0
      ? { artifactCells: Array.from({ length }, (_, cell) => cell) }
      : {};
  }

  counterOf(_db: Transaction, { maxCases }: RunTerms): Promise<Counter> {
    return Promise.resolve({
      readsFrom: ({ countedCases }) => countedCases,
      count(before, sheets) {
        const tally = JSON.parse(before.tally) as SweepTally;
        for (const { sheet } of sheets) addSheet(tally, sheet);
        return {
          tally: JSON.stringify(tally),
          countedCases: tally.cases,
          hasEnough: tally.cases >= maxCases,
        };
      },
    });
  }

  finish(sweep: RunRow): Promise<void> {
    return sweep.countedCases < sweep.maxCases
      ? this.fail(sweep, "The arena's maxEvaluations was reached.")
      : this.end(sweep, 'done', null);
  }

  fail(sweep: RunRow, cause: string): Promise<void> {
    return this.end(sweep, 'failed', cause);
  }

  end(sweep: RunRow, status: RunStatus, cause: string | null): Promise<void> {
    return this.transactions.run((work) => this.endIn(work, sweep, status, cause));
  }

  /** Whatever was counted stays readable, and only that is charged. */
  async endIn(work: Work, { id, ownerId }: RunRow, status: RunStatus, cause: string | null): Promise<void> {
    await lockOwner(work.tx, ownerId);
    const sweep = await lockAndLoadRun(work.tx, id);
    if (!sweep || sweep.endedAt) return;
    await this.ends.end(work, sweep, status, cause);
    await charge(work.tx, ownerId, { trials: 0, cases: sweep.countedCases * callsPerCase(sweep) });
    announceSweep(work, sweep, status);
    await this.startNext(work, ownerId);
  }

  /** Starts the token's oldest queued sweep if there is room. The caller holds the owner's lock. */
  async startNext(work: Work, ownerId: string): Promise<void> {
    const owned = { ownerId, kind: 'sweep' };
    const next = await work.tx.run.findFirst({
      where: { ...owned, status: 'queued' },
      orderBy: { number: 'asc' },
    });
    if (
      !next ||
      (await work.tx.run.count({ where: { ...owned, status: 'running' } })) >= MOST_RUNNING_A_TOKEN
    )
      return;
    await this.shards.start(work, next);
    announceSweep(work, next, 'running');
  }
}

export function announceSweep(work: Work, { id, arenaName }: RunRow, status: RunStatus): void {
  work.announce({ arena: arenaName, type: `sweep.${status}`, subject: id, data: { sweepId: id } });
}
