import type { Transaction } from '@heldout/store';

export interface ResultRow {
  runId: string;
  firstCase: number;
  cases: number;
  sheet: string;
}

/** Those that hold any of the rows from `from` up to `to`, in order. */
export function storedResults(
  db: Transaction,
  runId: string,
  from: number,
  to: number,
): Promise<ResultRow[]> {
  return db.$queryRaw<ResultRow[]>`
    SELECT run_id AS "runId", first_case AS "firstCase", cases, sheet FROM shard_results
     WHERE run_id = ${runId} AND first_case < ${to} AND first_case + cases > ${from}
       AND first_case >= coalesce((SELECT max(first_case) FROM shard_results WHERE run_id = ${runId} AND first_case <= ${from}), 0)
     ORDER BY first_case`;
}

export async function deleteResults(tx: Transaction, runId: string): Promise<void> {
  await tx.shardResult.deleteMany({ where: { runId } });
}
