import type { ShardRow } from '@heldout/store';
import { hasRoomFor, type Pace, withNextShards } from '../dispatch/next-shards';
import { afterResult } from '../state/pacing';
import type { Counter, PlacedSheet, Run } from '../state/run';

/** A run, and its shards that have no result yet, in order. */
export interface Standing {
  run: Run;
  inFlight: ShardRow[];
}

export interface Result extends PlacedSheet {
  attempt: number;
  busyMs: number;
  calls?: number;
}

/** Notes results, each of which is for a shard in flight, and for no two the same. */
export function withResults({ run: before, inFlight }: Standing, results: Result[], now: Date): Standing {
  const run = { ...before };
  const open = new Map(inFlight.map((shard) => [shard.firstCase, shard]));
  for (const { firstCase, attempt, sheet, busyMs, calls } of results) {
    const shard = open.get(firstCase)!;
    open.delete(firstCase);
    run.busyMs += busyMs;
    Object.assign(run, afterResult(run, shard.cases, busyMs, now));
    // A later attempt is still out, and may yet make all its calls.
    if (attempt === shard.attempt) run.evaluations -= shard.reserved - (calls ?? shard.reserved);
    if (run.strategyIds[0] === run.probeStrategyId && sheet.status(0) === 'ok')
      run.probeCase ??= firstCase % run.maxCases;
  }
  return { run, inFlight: [...open.values()] };
}

/** Every case before this one has its result. */
export const unbrokenEnd = ({ run, inFlight }: Standing): number =>
  inFlight[0]?.firstCase ?? run.plannedCases;

export interface Scored {
  /** What the counter asked for, in order. */
  sheets: PlacedSheet[];
  /** At most `unbrokenEnd`. */
  end: number;
}

export interface Step {
  run: Run;
  /** To be written down and queued. */
  planned: ShardRow[];
  /** They had found no room in the allowance for another attempt. */
  waiting: ShardRow[];
  /** The run has all that it needs. */
  withdrawn: ShardRow[];
}

/** Counts in case order, never in order of arrival, and says what the run does next. */
export function advance(
  standing: Standing,
  { sheets, end }: Scored,
  counter: Counter,
  pace: Pace,
  now: Date,
): Step {
  const { inFlight } = standing;
  const nothing = { planned: [], waiting: [], withdrawn: [] };
  if (standing.run.status !== 'running') return { ...nothing, run: standing.run };

  const { hasEnough, ...count } =
    end > standing.run.countedCases ? counter.count(standing.run, sheets, end) : { hasEnough: false };
  const run = { ...standing.run, ...count };
  const waiting = inFlight.filter(({ queuedAt }) => queuedAt === null);
  const isStuck =
    waiting[0] !== undefined &&
    waiting.length === inFlight.length &&
    run.countedCases === unbrokenEnd(standing) &&
    !hasRoomFor(run, waiting[0]);
  if (hasEnough || isStuck) return { ...nothing, run: { ...run, status: 'scored' }, withdrawn: inFlight };
  if (waiting.length > 0) return { ...nothing, run, waiting };

  const next = withNextShards(run, inFlight.length, pace, now);
  // With everything counted and nothing more to queue, its allowance is spent.
  const status = next.run.countedCases === next.run.plannedCases ? 'scored' : 'running';
  return { ...nothing, run: { ...next.run, status }, planned: next.shards };
}
