import type { ShardReport } from '@heldout/contracts';
import { messageOf } from '@heldout/platform';
import { DomainRegistry, ScoreSheet } from '@heldout/scoring';
import type { ShardRow, Transaction } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Meters } from '../../base/meters';
import { Transactions, type Work } from '../../base/transactions';
import { Shards } from '../dispatch/shards';
import { Queues } from '../queue/queues';
import { storedResults } from '../state/result-rows';
import {
  callsPerCase,
  type Counter,
  type PlacedSheet,
  type Run,
  type RunTerms,
  sheetShape,
} from '../state/run';
import { RunKinds } from '../state/run-kinds';
import {
  advance,
  type Result,
  type Scored,
  type Standing,
  type Step,
  unbrokenEnd,
  withResults,
} from './advance';
import { type Changes, type LockedRun, lockRuns, shardsOf, writeChanges } from './batch-rows';

/** Bounds a transaction when one late shard unblocks many. */
const MOST_CELLS_AT_ONCE = 100_000;

export type FinishedShard = Extract<ShardReport, { sheet: string }>;

/** What became of one run in a batch. */
export interface Outcome {
  isScored: boolean;
  hasMoreToCount: boolean;
  /** Why a report could not be read. */
  unreadable: Map<FinishedShard, string>;
}

const NOTHING_DUE: Outcome = { isScored: false, hasMoreToCount: false, unreadable: new Map() };

/** Takes the results of any number of runs with one locking read, a pure step for each, and one write. */
@Injectable()
export class Batches {
  private readonly known = new LRUCache<string, { terms: RunTerms; counter: Counter }>({ max: 256 });

  constructor(
    private readonly transactions: Transactions,
    private readonly domains: DomainRegistry,
    private readonly kinds: RunKinds,
    private readonly shards: Shards,
    private readonly queues: Queues,
    private readonly meters: Meters,
  ) {}

  /** A run that is gone is missing from the outcomes. Unless it `waits`, so is one that somebody else has locked. */
  take(
    reportsByRun: Map<string, FinishedShard[]>,
    { waits }: { waits: boolean },
  ): Promise<Map<string, Outcome>> {
    return this.transactions.run(async (work) => {
      const locked = await lockRuns(work.tx, [...reportsByRun.keys()], waits);
      const shards = await shardsOf(
        work.tx,
        locked.map(({ id }) => id),
      );
      const changes: Changes = { runs: [], results: [], ended: [], planned: [] };
      const outcomes = new Map<string, Outcome>();
      const steps: Step[] = [];
      for (const row of locked) {
        const inFlight = shards.filter(({ runId }) => runId === row.id);
        const taken = row.endedAt
          ? undefined
          : await this.takeRun(work, row, inFlight, reportsByRun.get(row.id)!, changes);
        outcomes.set(row.id, taken?.outcome ?? NOTHING_DUE);
        if (taken) steps.push(taken.step);
      }
      if (changes.runs.length > 0) await writeChanges(work.tx, changes);
      for (const step of steps) await this.queue(work, step);
      return outcomes;
    });
  }

  /** The first result for a shard wins, whichever attempt it came from. A later one is dropped. */
  private async takeRun(
    work: Work,
    row: LockedRun,
    inFlight: ShardRow[],
    reports: FinishedShard[],
    changes: Changes,
  ) {
    const { terms, counter } = await this.knowledgeOf(work.tx, row.id);
    const run: Run = { ...terms, ...row };
    const open = new Map(inFlight.map((shard) => [shard.firstCase, shard]));
    const results: Result[] = [];
    const unreadable = new Map<FinishedShard, string>();
    for (const report of reports) {
      const shard = report.attempt < run.firstAttempt ? undefined : open.get(report.firstCase);
      const sheet = shard && this.read(run, shard.cases, report.sheet);
      if (typeof sheet === 'string') unreadable.set(report, sheet);
      if (!shard || !(sheet instanceof ScoreSheet)) continue;
      open.delete(shard.firstCase);
      changes.results.push({
        runId: run.id,
        firstCase: shard.firstCase,
        cases: shard.cases,
        sheet: report.sheet,
      });
      changes.ended.push(shard);
      results.push({ ...report, sheet });
      if (!run.hidden)
        work.afterCommit(() => this.meters.countShard(run.arenaName, run.kind, shard.cases, report));
    }

    const now = new Date();
    const standing = withResults({ run, inFlight }, results, now);
    const scored = await this.scoredFor(work.tx, standing, counter, results);
    const pace = await this.shards.paceOf(work.tx, run, row.ownersRuns);
    const step = advance(standing, scored, counter, pace, now);
    const { status, countedCases } = step.run;
    if (
      results.length + step.planned.length > 0 ||
      status !== run.status ||
      countedCases !== run.countedCases
    )
      changes.runs.push(step.run);
    changes.ended.push(...step.withdrawn);
    changes.planned.push(...step.planned);
    const hasMoreToCount = status === 'running' && countedCases < unbrokenEnd(standing);
    return { step, outcome: { isScored: status === 'scored', hasMoreToCount, unreadable } };
  }

  /** Most results come in order, and so are at hand. */
  private async scoredFor(
    tx: Transaction,
    standing: Standing,
    counter: Counter,
    atHand: PlacedSheet[],
  ): Promise<Scored> {
    const { run } = standing;
    const most = Math.ceil(MOST_CELLS_AT_ONCE / callsPerCase(run));
    const wanted = run.status === 'running' ? Math.min(unbrokenEnd(standing), run.countedCases + most) : 0;
    const from = wanted > run.countedCases ? counter.readsFrom(run, wanted) : wanted;
    if (from >= wanted) return { sheets: [], end: wanted };

    const sheets = atHand.filter(({ firstCase }) => firstCase >= from && firstCase < wanted);
    const rowsAtHand = sheets.reduce(
      (rows, { firstCase, sheet }) => rows + Math.min(sheet.shape.cases, wanted - firstCase),
      0,
    );
    if (rowsAtHand < wanted - from)
      for (const { firstCase, cases, sheet } of await storedResults(tx, run.id, from, wanted))
        sheets.push({ firstCase, sheet: ScoreSheet.decode(sheet, sheetShape(this.domains, run, cases)) });
    const last = sheets.sort((a, b) => a.firstCase - b.firstCase).at(-1)!;
    return { sheets, end: last.firstCase + last.sheet.shape.cases };
  }

  private async queue(work: Work, { run, planned, waiting, withdrawn }: Step): Promise<void> {
    if (planned.length > 0) work.afterCommit(() => this.shards.dispatch(run, planned));
    if (withdrawn.length > 0) work.afterCommit(() => this.queues.withdraw(run.queue, withdrawn));
    for (const shard of waiting) if (!(await this.shards.queueAgain(work, run, shard))) return;
  }

  private async knowledgeOf(tx: Transaction, id: string) {
    let known = this.known.get(id);
    if (!known) {
      const terms = await tx.run.findUniqueOrThrow({ where: { id } });
      known = { terms, counter: await this.kinds.of(terms).counterOf(tx, terms) };
      this.known.set(id, known);
    }
    return known;
  }

  /** Or why it cannot be read. */
  private read(run: RunTerms, cases: number, encoded: string): ScoreSheet | string {
    const shape = sheetShape(this.domains, run, cases);
    try {
      const sheet = ScoreSheet.decode(encoded, shape);
      if ([...sheet.notes.values()].some(({ files }) => files))
        throw new RangeError('It holds unsent files.');
      return sheet;
    } catch (error) {
      return `a worker sent an unreadable result (${messageOf(error).slice(0, 200)})`;
    }
  }
}
