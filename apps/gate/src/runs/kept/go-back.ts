import { ScoreSheet, type SheetShape } from '@heldout/scoring';
import type { RunRow, Transaction } from '@heldout/store';
import { storedResults } from '../state/result-rows';
import { clearReused } from './kept-cells';

/** No job is tried this often. */
const ATTEMPTS_A_ROUND = 1_000_000;

/**
 * Sets a scored run going again from `firstTally`, to run the cells that were filled from kept scores. All others stay.
 * The caller holds the run's lock, and the collector queues the shards.
 */
export async function goBack(
  tx: Transaction,
  run: RunRow,
  shape: SheetShape,
  firstTally: string,
): Promise<void> {
  const runId = run.id;
  const firstAttempt = run.firstAttempt + ATTEMPTS_A_ROUND;
  const shards = [];
  let plannedCases = 0;
  for (const { firstCase, cases, sheet: encoded } of await storedResults(tx, runId, 0, run.plannedCases)) {
    // What lies past a shard that was withdrawn has never been counted, and is planned anew.
    if (firstCase !== plannedCases) break;
    plannedCases += cases;
    const sheet = ScoreSheet.decode(encoded, { ...shape, cases });
    if (clearReused(sheet))
      shards.push({ runId, firstCase, cases, attempt: firstAttempt, partial: sheet.encode() });
  }
  const reopened = { in: shards.map(({ firstCase }) => firstCase) };
  await tx.shardResult.deleteMany({
    where: { runId, OR: [{ firstCase: reopened }, { firstCase: { gte: plannedCases } }] },
  });
  await tx.shard.createMany({ data: shards });
  await tx.run.updateMany({
    where: { id: runId },
    data: { status: 'running', tally: firstTally, countedCases: 0, plannedCases, firstAttempt },
  });
}
