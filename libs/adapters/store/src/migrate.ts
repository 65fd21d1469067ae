import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, StartupError } from '@heldout/platform';
import type { Pool, PoolClient } from 'pg';
import { inTransaction } from './in-transaction';

// Prisma's own runner is a native download. This one keeps the same table, so `prisma migrate` can follow it.
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

export function shippedMigrations(): Migration[] {
  const folder = join(packageRoot(), 'prisma', 'migrations');
  return readdirSync(folder)
    .filter((name) => /^\d+_/.test(name))
    .sort()
    .map((name) => {
      const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n');
      return { name, sql, checksum: hash('sha256', sql) };
    });
}

/** Applies every pending migration or none, and returns their names. Several gates may call it at once. */
export function migrate(pool: Pool, migrations = shippedMigrations()): Promise<string[]> {
  return inTransaction(pool, (client) => migrateIn(client, migrations));
}

/** The same within the caller's transaction. */
export async function migrateIn(client: PoolClient, migrations = shippedMigrations()): Promise<string[]> {
  await client.query("SELECT pg_advisory_xact_lock(hashtext('heldout.migrations'))");
  await client.query(CREATE_HISTORY);
  const pending = await pendingMigrations(client, migrations);
  for (const { name, sql, checksum } of pending) {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
  return pending.map(({ name }) => name);
}

/** Throws if the database was migrated by a newer release, or by something else. */
export async function pendingMigrations(
  db: Pool | PoolClient,
  migrations = shippedMigrations(),
): Promise<Migration[]> {
  const history = await db.query<{ found: boolean }>(
    "SELECT to_regclass('_prisma_migrations') IS NOT NULL AS found",
  );
  if (!history.rows[0]?.found) return migrations;

  const { rows: applied } = await db.query<{ name: string; checksum: string }>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  const foreign = applied.find(
    (row) => !migrations.some(({ name, checksum }) => name === row.name && checksum === row.checksum),
  );
  if (foreign) {
    throw new StartupError(
      `The database holds the migration ${foreign.name}, which this release does not have. ` +
        'Upgrade heldout, or give it a database of its own.',
    );
  }
  return migrations.filter(({ name }) => !applied.some((row) => row.name === name));
}
