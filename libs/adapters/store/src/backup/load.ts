import { StartupError } from '@heldout/platform';
import { escapeIdentifier, type Pool, type PoolClient } from 'pg';
import { inTransaction } from '../in-transaction';
import { markRestored } from '../installation';
import { migrateIn, shippedMigrations } from '../migrate';
import { tablesInOrder } from './snapshot';

const CHARACTERS_A_STATEMENT = 2 * 1024 * 1024;

export interface StoredSnapshot {
  at: string;
  migrations: string[];
  /** One JSON object each. */
  rowsOf(table: string): AsyncIterable<string>;
  /** Those that the backup lacks, so that their tokens are asked for them again. */
  missingBlobs: string[];
}

export const isEmpty = async (db: Pool | PoolClient): Promise<boolean> =>
  !(await db.query('SELECT FROM pg_tables WHERE schemaname = current_schema()')).rowCount;

/** Fills an empty database and brings it up to this release, or leaves it empty. */
export function loadSnapshot(pool: Pool, snapshot: StoredSnapshot): Promise<void> {
  const itsOwn = shippedMigrations().filter(({ name }) => snapshot.migrations.includes(name));
  if (itsOwn.length < snapshot.migrations.length)
    throw new StartupError('The backup was made by a later release. Upgrade heldout.');
  return inTransaction(pool, async (client) => {
    await client.query("SELECT pg_advisory_xact_lock(hashtext('heldout.migrations'))");
    if (!(await isEmpty(client))) throw new StartupError('A gate has started on the database meanwhile.');
    await migrateIn(client, itsOwn);
    for (const table of await tablesInOrder(client)) await fill(client, table, snapshot.rowsOf(table));
    await advanceSequences(client);
    await migrateIn(client);
    await client.query('DELETE FROM uploads WHERE hash = ANY($1)', [snapshot.missingBlobs]);
    await markRestored(client, snapshot.at);
  });
}

/** The triggers passed each row once, and would count it twice. */
async function fill(client: PoolClient, name: string, rows: AsyncIterable<string>): Promise<void> {
  const table = escapeIdentifier(name);
  await client.query(`ALTER TABLE ${table} DISABLE TRIGGER USER; DELETE FROM ${table}`);
  let batch = '';
  const insert = () =>
    client.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
      `[${batch.slice(1)}]`,
    ]);
  for await (const row of rows) {
    batch += `,${row}`;
    if (batch.length < CHARACTERS_A_STATEMENT) continue;
    await insert();
    batch = '';
  }
  await insert();
  await client.query(`ALTER TABLE ${table} ENABLE TRIGGER USER`);
}

async function advanceSequences(client: PoolClient): Promise<void> {
  const { rows } = await client.query<{ statement: string }>(
    `SELECT format('SELECT setval(%L, max(%I)) FROM %I', pg_get_serial_sequence(table_name, column_name), column_name, table_name) AS statement
       FROM information_schema.columns WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`,
  );
  for (const { statement } of rows) await client.query(statement);
}
