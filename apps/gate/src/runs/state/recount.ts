import type { RunRow, Transaction } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';
import { allowanceFor } from './allowance';
import { callsPerCase } from './run';

/**
 * Sets a scored trial going through its rows once more. False if the arena's cap leaves too little for all of them.
 * The caller holds the arena's lock and the run's, and the collector queues the shards.
 */
export async function beginRecount(tx: Transaction, state: ArenaState, run: RunRow): Promise<boolean> {
  const { id, maxCases, passes, countedCases, evaluations } = run;
  const granted = run.allowance === null ? null : await allowanceFor(tx, state, maxCases, callsPerCase(run));
  const allowance = granted === null ? null : run.allowance! + granted;
  const hasRoom = (allowance ?? Infinity) - evaluations > maxCases * callsPerCase(run);
  if (!hasRoom || countedCases < passes * maxCases) return false;
  await tx.run.updateMany({ where: { id }, data: { status: 'running', passes: passes + 1, allowance } });
  return true;
}
