import type { EvidenceCase, Faults, SideResult, TrialPlan } from '@heldout/contracts';
import { addCounts } from '../row-counts';
import { sidesOf } from '../scores';
import { hasReruns } from './readings';
import { recountsIn } from './recounts';

/** Each side's failures and reruns. Undefined where there were none, and for what version 1 signed without them. */
export function faultsOf(
  plan: TrialPlan,
  evidence: readonly EvidenceCase[],
  rerunsCount: boolean,
): Faults | undefined {
  if (plan.rule.version === 1 && !evidence.some(hasReruns)) return undefined;
  const recounts = recountsIn(evidence);
  const faultsIn = (side: string) => {
    const results = evidence.map(({ sides }) => sides[side]!);
    return {
      failures: addCounts(results.map(failuresIn)),
      reruns: addCounts(results.map(({ reruns }) => reruns)),
      ...(recounts > 0 && { inRecounts: faultsInRecounts(results) }),
    };
  };
  const sides = sidesOf(plan).map((side) => [side, faultsIn(side)] as const);
  return sides.some(([, { failures, reruns }]) => Object.keys({ ...failures, ...reruns }).length > 0)
    ? { sides: Object.fromEntries(sides), rerunsCount, ...(recounts > 0 && { recounts }) }
    : undefined;
}

const failuresIn = ({ status, failedRows }: SideResult) =>
  failedRows ?? (status === 'ok' ? undefined : { [status]: 1 });

const faultsInRecounts = (results: SideResult[]) =>
  results
    .flatMap(({ recounts = [] }) => recounts.flatMap(({ faults }) => Object.values(faults)))
    .reduce((sum, rows) => sum + rows, 0);
