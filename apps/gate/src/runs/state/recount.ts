import type { RunRow, Transaction } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';
import { allowanceFor, mostNeeded } from './allowance';
import { callsPerCase } from './run';

/**
 * Sets a scored trial going through its rows once more. False if the arena's cap leaves too little for all of them.
 * The caller holds the arena's lock and the run's, and the collector queues the shards.
 */
export async function beginRecount(tx: Transaction, state: ArenaState, run: RunRow): Promise<boolean> {
  const { id, maxCases, passes, countedCases, evaluations } = run;
  const lastsAPass = (allowance: number | null) =>
    (allowance ?? Infinity) - evaluations > evaluations / passes;
  const allowance = lastsAPass(run.allowance)
    ? run.allowance
    : run.allowance! +
      ((await allowanceFor(tx, state, maxCases, callsPerCase(run))) ??
        mostNeeded(maxCases, callsPerCase(run)));
  if (!lastsAPass(allowance) || countedCases < passes * maxCases) return false;
  await tx.run.updateMany({ where: { id }, data: { status: 'running', passes: passes + 1, allowance } });
  return true;
}
