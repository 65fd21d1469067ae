import type { JsonObject, ShardJob, Versioned } from '@heldout/contracts';
import type { DomainRegistry, ScoreSheet, SheetShape, Split } from '@heldout/scoring';
import { lockRun, type RunRow, type Transaction } from '@heldout/store';

/**
 * A sweep may first be `queued` behind its token's others.
 * A run is `running` until it has the cases that it needs, then `scored` until its kind has finished it.
 * A trial whose verdict is held back stays `scored` meanwhile.
 * It ends `done` or `cancelled`. `failed` ends a sweep, but leaves a trial open for a retry.
 */
export type RunStatus = 'queued' | 'running' | 'scored' | 'failed' | 'done' | 'cancelled';

/** What a run was begun with. It never changes, so it is read once. */
export type RunTerms = Omit<
  RunRow,
  keyof Progress | 'cause' | 'watched' | 'releaseAt' | 'heldReceiptId' | 'heldMsPerCase' | 'startedAt'
>;

/** What counting reads of a run under its lock. */
export type Progress = Pick<
  RunRow,
  | 'status'
  | 'tally'
  | 'countedCases'
  | 'plannedCases'
  | 'busyMs'
  | 'timedCases'
  | 'pacedMs'
  | 'leastBusyMs'
  | 'earlyMsPerCase'
  | 'progressedAt'
  | 'evaluations'
  | 'probeCase'
  | 'allowance'
  | 'firstAttempt'
  | 'passes'
  | 'endedAt'
>;

export type Run = RunTerms & Progress;

/** What a run is asked while its shards are queued and counted. */
export interface Sharding {
  /** Work past the case at which it stops is wasted. */
  readonly mayStopEarly: boolean;
  readonly split: Split;
  /** It goes on under its old config when its arena's changes. */
  readonly outlivesItsConfig: boolean;
  /** It fails after a try or two if its evaluator has never answered it. */
  readonly givesUpSoon: boolean;
  /** Otherwise it takes a set in the order that its seed gives. */
  keepsOrderOfFile(run: RunTerms): boolean;
  jobTerms(run: RunTerms, firstCase: number): Pick<ShardJob, 'contender' | 'artifactCells'>;
  /** Reads what counting this run needs, so that the counting itself is pure. */
  counterOf(db: Transaction, run: RunTerms): Promise<Counter>;
}

/** What sets a trial apart from a sweep. Ordering and retries are the same for both. */
export interface RunKind extends Sharding {
  /** Ends a `scored` run. Safe to call twice, and from two gates at once. */
  finish(run: RunRow): Promise<void>;
  fail(run: RunRow, cause: string): Promise<void>;
}

export interface PlacedSheet {
  firstCase: number;
  sheet: ScoreSheet;
}

export type Count = Pick<Progress, 'tally' | 'countedCases'>;

export interface Counter {
  /** The first row whose scores it needs in order to count up to row `end`. A group of rows is counted when it is whole. */
  readsFrom(count: Count, end: number): number;
  /** `sheets` are in order, and cover the rows from `readsFrom` to `end`. */
  count(count: Count, sheets: PlacedSheet[], end: number): Count & { hasEnough: boolean };
}

/** Its cases are scored by a program of the operator's, whose calls cost money and can fail. */
export const hasEvaluator = ({ probeStrategyId }: Pick<RunRow, 'probeStrategyId'>): boolean =>
  probeStrategyId !== null;

export const callsPerCase = ({ sideNames, repeats }: Pick<RunRow, 'sideNames' | 'repeats'>): number =>
  sideNames.length * repeats;

export const domainOf = (run: RunTerms): Versioned => ({ name: run.domain, version: run.domainVersion });
export const configOf = (run: RunTerms): JsonObject => JSON.parse(run.config) as JsonObject;

export function sheetShape(domains: DomainRegistry, run: RunTerms, cases: number): SheetShape {
  return {
    cases,
    sides: run.sideNames.length,
    repeats: run.repeats,
    metrics: domains.get(domainOf(run)).metrics(configOf(run)),
  };
}

export async function lockAndLoadRun(tx: Transaction, id: string): Promise<RunRow | null> {
  await lockRun(tx, id);
  return tx.run.findUnique({ where: { id } });
}
