import { GateError } from '@heldout/contracts';
import type { RunRow, Transaction } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';
import { callsPerCase } from './run';

/** Less than this could hardly decide anything. */
export const LEAST_FOR_A_TRIAL = 20;

/** Room for a probe after every call, and for the retries of an outage. */
export const mostNeeded = (cases: number, callsEach: number): number => 2 * cases * callsEach + 200;

/** A refusal for want of evaluations would tell how many a watched trial had used, so it counts as whole runs. */
export function chargeOf(run: RunRow): number {
  const { watched, evaluations, allowance, maxCases, chargedRuns } = run;
  if (!watched || allowance === null) return evaluations;
  return Math.max(evaluations, Math.min(allowance, chargedRuns * maxCases * callsPerCase(run)));
}

/**
 * What is left of `maxEvaluations`. Each run under way holds an allowance that it can never pass, granted under the
 * arena's lock, and that is what makes the cap hard. The query sums `chargeOf`, but for one thing: what a short watched
 * trial did not use pays for the retries of a long one, so that those do not show either.
 */
export async function evaluationsLeft(
  db: Transaction,
  { name, policy, pastEvaluations }: ArenaState,
): Promise<{ unspent: number; free: number } | null> {
  if (policy.maxEvaluations == null) return null;
  const [sums] = await db.$queryRaw<{ spent: bigint; taken: bigint }[]>`
    SELECT coalesce(sum(spent), 0)::bigint AS spent, coalesce(sum(taken), 0)::bigint AS taken FROM (
      SELECT greatest(sum(evaluations), sum(nominal)) AS spent,
             greatest(sum(greatest(evaluations, held)), sum(greatest(nominal, held))) AS taken
        FROM runs, LATERAL (
          SELECT CASE WHEN watched AND allowance IS NOT NULL
                   THEN least(allowance, charged_runs::bigint * max_cases * repeats * cardinality(side_names)) ELSE evaluations END,
                 CASE WHEN status IN ('queued', 'running', 'scored') THEN allowance END
        ) AS charged(nominal, held)
       WHERE arena = ${name} GROUP BY watched AND allowance IS NOT NULL
    ) AS kinds`;
  const cap = policy.maxEvaluations;
  const leftAfter = (used: bigint) => Math.max(0, cap - Number(pastEvaluations + used));
  return { unspent: leftAfter(sums!.spent), free: leftAfter(sums!.taken) };
}

/** Null where there is no cap. */
export async function allowanceFor(
  db: Transaction,
  state: ArenaState,
  cases: number,
  callsEach: number,
  chargedRuns = 1,
): Promise<number | null> {
  const left = await evaluationsLeft(db, state);
  return left && Math.min(left.free, Math.max(mostNeeded(cases, callsEach), chargedRuns * cases * callsEach));
}

export const outOfEvaluations = (): GateError =>
  new GateError('EVALUATIONS_SPENT', "Too little of the arena's maxEvaluations is left for this.", {
    hint: 'An admin can raise it in the policy.',
  });
