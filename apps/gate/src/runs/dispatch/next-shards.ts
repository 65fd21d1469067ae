import type { CaseTiming } from '@heldout/scoring';
import type { ShardRow } from '@heldout/store';
import { callsPerCase, hasEvaluator, type Run } from '../state/run';
import { planShards, shardSize, widenedFor, windowFor } from './shard-plan';

/** What sizing a run's shards depends on, besides the run. */
export interface Pace {
  timing: CaseTiming;
  mayStopEarly: boolean;
  /** The most calls that its evaluator takes at once. */
  batch: number;
  busySlots: number;
  /** Busy or not. */
  allSlots: number;
  /** Its token's runs of this kind on this queue, with itself. */
  ownersRuns: number;
}

/** An evaluator's job may also probe once after a crash, and once at its start after a fault. */
export function mostCalls(run: Run, cases: number, faults: number): number {
  return cases * callsPerCase(run) + (!hasEvaluator(run) ? 0 : faults > 0 ? 2 : 1);
}

export const hasRoomFor = (run: Run, { cases, faults }: ShardRow): boolean =>
  run.evaluations + mostCalls(run, cases, faults) <= (run.allowance ?? Infinity);

/** Fills a run's window. Each attempt is charged the most calls that it may make, and its report gives back the rest. */
export function withNextShards(
  run: Run,
  inFlight: number,
  pace: Pace,
  now: Date,
): { run: Run; shards: ShardRow[] } {
  let { plannedCases, evaluations } = run;
  const shards: ShardRow[] = [];
  for (const { firstCase, cases: wanted } of plan(run, inFlight, pace)) {
    const room = (run.allowance ?? Infinity) - evaluations - mostCalls(run, 0, 0);
    const cases = Math.min(wanted, Math.floor(room / callsPerCase(run)));
    if (cases < 1 || firstCase !== plannedCases) break;
    const reserved = mostCalls(run, cases, 0);
    shards.push({
      runId: run.id,
      firstCase,
      cases,
      attempt: run.firstAttempt,
      faults: 0,
      partial: null,
      reserved,
      queuedAt: now,
    });
    plannedCases += cases;
    evaluations += reserved;
  }
  return { run: { ...run, plannedCases, evaluations }, shards };
}

function plan(
  run: Run,
  inFlight: number,
  { timing, mayStopEarly, batch, busySlots, allSlots, ownersRuns }: Pace,
) {
  const sides = callsPerCase(run);
  const maxCases = run.maxCases * run.passes;
  const sizing = {
    plannedCases: run.plannedCases,
    countedCases: run.countedCases,
    maxCases,
    sides,
    msPerCase: run.timedCases > 0 ? run.busyMs / run.timedCases : sides * timing.typicalMs,
    timedCases: run.timedCases,
    mostCasesAShard: timing.mostCasesAShard,
    casesABatch: Math.max(1, Math.floor(batch / run.repeats)),
    mayStopEarly,
    isPaid: hasEvaluator(run),
  };
  // A sweep will need every slot, so it asks for them at once. A trial may stop soon, and spreads by steps.
  const window = widenedFor(sizing, windowFor(Math.max(busySlots, mayStopEarly ? 0 : allSlots), ownersRuns));
  if (!mayStopEarly || !hasEvaluator(run)) return planShards(sizing, window, inFlight);
  // An evaluator's calls cost money, so behind one slow case a trial does not run far ahead.
  const furthest = run.countedCases + 2 * window * shardSize(sizing, maxCases, window);
  return planShards({ ...sizing, maxCases: Math.min(maxCases, furthest) }, window, inFlight);
}
