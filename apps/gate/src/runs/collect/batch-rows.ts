import type { ShardRow, Transaction } from '@heldout/store';
import type { ResultRow } from '../state/result-rows';
import type { Progress, Run } from '../state/run';

// Plain SQL, since each statement serves every run in a batch, and the ORM's own work would cost more than the database's.

export interface LockedRun extends Progress {
  id: string;
  ownersRuns: number;
}

/** Wait for one run at most, since whoever holds an arena locks its trials in an order of its own. */
export function lockRuns(tx: Transaction, ids: string[], waits: boolean): Promise<LockedRun[]> {
  return tx.$queryRawUnsafe<LockedRun[]>(
    `SELECT id, status, tally, counted_cases AS "countedCases", planned_cases AS "plannedCases", busy_ms AS "busyMs",
            timed_cases AS "timedCases", paced_ms AS "pacedMs", least_busy_ms AS "leastBusyMs", progressed_at AS "progressedAt",
            early_ms_per_case AS "earlyMsPerCase", evaluations, probe_case AS "probeCase", allowance, first_attempt AS "firstAttempt", passes, ended_at AS "endedAt",
            (SELECT count(*)::int FROM runs AS others
              WHERE others.status = 'running' AND (others.owner_id, others.kind, others.queue) = (runs.owner_id, runs.kind, runs.queue)
            ) AS "ownersRuns"
       FROM runs WHERE id = ANY($1::text[]) FOR NO KEY UPDATE ${waits ? '' : 'SKIP LOCKED'}`,
    ids,
  );
}

type ShardTuple = [
  runId: string,
  firstCase: number,
  cases: number,
  attempt: number,
  faults: number,
  reserved: number,
  queuedAtMs: number | null,
  partial: string | null,
];

/** In order. Only a shard that waits for another attempt has its partial scores read. */
export async function shardsOf(tx: Transaction, runIds: string[]): Promise<ShardRow[]> {
  const [row] = await tx.$queryRaw<{ shards: string | null }[]>`
    SELECT json_agg(json_build_array(run_id, first_case, cases, attempt, faults, reserved,
             extract(epoch FROM queued_at) * 1000, CASE WHEN queued_at IS NULL THEN partial END) ORDER BY first_case)::text AS shards
      FROM shards WHERE run_id = ANY(${runIds}::text[])`;
  return (JSON.parse(row?.shards ?? '[]') as ShardTuple[]).map(
    ([runId, firstCase, cases, attempt, faults, reserved, queuedAtMs, partial]) => ({
      runId,
      firstCase,
      cases,
      attempt,
      faults,
      reserved,
      partial,
      queuedAt: queuedAtMs === null ? null : new Date(queuedAtMs),
    }),
  );
}

const WRITTEN: (keyof Run)[] = [
  'id',
  'status',
  'tally',
  'countedCases',
  'plannedCases',
  'busyMs',
  'timedCases',
  'pacedMs',
  'leastBusyMs',
  'earlyMsPerCase',
  'progressedAt',
  'evaluations',
  'probeCase',
];

export interface Changes {
  runs: Run[];
  results: ResultRow[];
  /** Shards that have a result now, or are no longer needed. */
  ended: Pick<ShardRow, 'runId' | 'firstCase'>[];
  planned: ShardRow[];
}

export async function writeChanges(
  tx: Transaction,
  { runs, results, ended, planned }: Changes,
): Promise<void> {
  await tx.$executeRaw`
    WITH stored AS (
      INSERT INTO shard_results (run_id, first_case, cases, sheet)
      SELECT * FROM json_to_recordset(${JSON.stringify(results)}::text::json) AS result("runId" text, "firstCase" int, cases int, sheet text)
    ), ended AS (
      DELETE FROM shards USING json_to_recordset(${JSON.stringify(ended, ['runId', 'firstCase'])}::text::json) AS shard("runId" text, "firstCase" int)
       WHERE run_id = shard."runId" AND first_case = shard."firstCase"
    ), planned AS (
      INSERT INTO shards (run_id, first_case, cases, attempt, reserved, queued_at)
      SELECT * FROM json_to_recordset(${JSON.stringify(planned)}::text::json)
        AS shard("runId" text, "firstCase" int, cases int, attempt int, reserved int, "queuedAt" timestamptz)
    )
    UPDATE runs SET status = new.status, tally = new.tally, counted_cases = new."countedCases", planned_cases = new."plannedCases",
           busy_ms = new."busyMs", timed_cases = new."timedCases", paced_ms = new."pacedMs", least_busy_ms = new."leastBusyMs",
           early_ms_per_case = new."earlyMsPerCase", progressed_at = new."progressedAt", evaluations = new.evaluations, probe_case = new."probeCase"
      FROM json_to_recordset(${JSON.stringify(runs, WRITTEN)}::text::json)
        AS new(id text, status text, tally text, "countedCases" int, "plannedCases" int, "busyMs" float8, "timedCases" int,
               "pacedMs" float8, "leastBusyMs" float8, "earlyMsPerCase" float8, "progressedAt" timestamptz, evaluations int, "probeCase" int)
     WHERE runs.id = new.id`;
}
