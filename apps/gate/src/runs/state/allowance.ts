import { GateError } from '@heldout/contracts';
import type { RunRow, Transaction } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';
import { callsPerCase } from './run';

/** Less than this could hardly decide anything. */
export const LEAST_FOR_A_TRIAL = 20;

/** Room for a probe after every call, and for the retries of an outage. */
export const mostNeeded = (cases: number, callsEach: number): number => 2 * cases * callsEach + 200;

/** A refusal for want of evaluations would tell how many a watched trial had used, so it counts as a full run. */
export function chargeOf(run: RunRow): number {
  const { watched, evaluations, allowance, maxCases } = run;
  if (!watched || allowance === null) return evaluations;
  return Math.max(evaluations, Math.min(allowance, maxCases * callsPerCase(run)));
}

/**
 * What is left of `maxEvaluations`. Each run under way holds an allowance that it can never pass, granted under the
 * arena's lock, and that is what makes the cap hard. The query sums `chargeOf`.
 */
export async function evaluationsLeft(
  db: Transaction,
  { name, policy, pastEvaluations }: ArenaState,
): Promise<{ unspent: number; free: number } | null> {
  if (policy.maxEvaluations == null) return null;
  const [sums] = await db.$queryRaw<{ spent: bigint; held: bigint }[]>`
    SELECT coalesce(sum(charge), 0) AS spent,
           coalesce(sum(allowance - charge) FILTER (WHERE status IN ('queued', 'running', 'scored')), 0) AS held
      FROM runs, LATERAL (
        SELECT CASE WHEN watched AND allowance IS NOT NULL
          THEN greatest(evaluations, least(allowance, max_cases * repeats * cardinality(side_names))) ELSE evaluations END
      ) AS charged(charge)
     WHERE arena = ${name}`;
  const unspent = Math.max(0, policy.maxEvaluations - Number(pastEvaluations + sums!.spent));
  return { unspent, free: Math.max(0, unspent - Number(sums!.held)) };
}

/** Null where there is no cap. */
export async function allowanceFor(
  db: Transaction,
  state: ArenaState,
  cases: number,
  callsEach: number,
): Promise<number | null> {
  const left = await evaluationsLeft(db, state);
  return left && Math.min(left.free, mostNeeded(cases, callsEach));
}

export const outOfEvaluations = (): GateError =>
  new GateError('EVALUATIONS_SPENT', "Too little of the arena's maxEvaluations is left for this.", {
    hint: 'An admin can raise it in the policy.',
  });
