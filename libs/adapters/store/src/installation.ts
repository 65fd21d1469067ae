import { randomUUID } from 'node:crypto';
import type { Pool, PoolClient } from 'pg';
import type { Transaction } from './client';

export interface Installation {
  id: string;
  /** It was loaded from a dump, or marked as restored. */
  isCopy: boolean;
  backupAt: Date | null;
}

/** Undefined until a gate has first started. A row keeps its `xmin` through vacuums, replicas and upgrades, but not through a dump. */
export async function readInstallation(db: Transaction): Promise<Installation | undefined> {
  const [row] = await db.$queryRaw<Installation[]>`
    SELECT id, written_by <> xmin::text AS "isCopy", backup_at AS "backupAt" FROM installation`;
  return row;
}

/** After a restore, events are numbered from the time in microseconds, which is above any id that was lost. */
export async function renewInstallation(
  tx: Transaction,
  { isRestored }: { isRestored: boolean },
): Promise<void> {
  const eventFloor = isRestored ? 1000n * BigInt(Date.now()) : 0n;
  await tx.$executeRaw`DELETE FROM installation`;
  await tx.$executeRaw`
    INSERT INTO installation (id, written_by, event_floor) VALUES (${randomUUID()}, pg_current_xact_id()::xid::text, ${eventFloor})`;
}

/** The next gate that starts will take the database for a restored one. */
export async function markRestored(db: Pool | PoolClient, backupAt: string | null): Promise<void> {
  await db.query(
    `WITH earlier AS (DELETE FROM installation) INSERT INTO installation (id, written_by, backup_at) VALUES ($1, '', $2)`,
    [randomUUID(), backupAt],
  );
}
