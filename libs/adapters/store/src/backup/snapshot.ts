import { escapeIdentifier, type Pool, type PoolClient } from 'pg';
import { inTransaction } from '../in-transaction';
import { pendingMigrations, shippedMigrations } from '../migrate';

const BYTES_A_FETCH = 4 * 1024 * 1024;
const MOST_ROWS_A_FETCH = 1000;

/** The database at one moment, however long it takes to read and whatever gates do meanwhile. */
export interface Snapshot {
  migrations: string[];
  /** Each after those that it refers to. */
  tables: string[];
  /** One JSON object a line. */
  linesOf(table: string): AsyncIterable<string>;
  /** By their hashes, with their teams. */
  blobs: { hash: string; bytes: number; isHeld: boolean }[];
}

export function withSnapshot<T>(pool: Pool, use: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  return inTransaction(pool, async (client) => {
    await client.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
    // With fewer digits, a float would not come back bit for bit.
    await client.query('SET LOCAL extra_float_digits = 3');
    const pending = (await pendingMigrations(client)).map(({ name }) => name);
    const tables = await tablesInOrder(client);
    return use({
      migrations: shippedMigrations().flatMap(({ name }) => (pending.includes(name) ? [] : name)),
      tables,
      linesOf: (table) => linesOf(client, table),
      blobs: tables.includes('blobs') ? await storedBlobs(client) : [],
    });
  });
}

export async function tablesInOrder(client: PoolClient): Promise<string[]> {
  const { rows } = await client.query<{ name: string; needs: string[] }>(
    `SELECT relname::text AS name,
            ARRAY(SELECT confrelid::regclass::text FROM pg_constraint WHERE conrelid = pg_class.oid AND contype = 'f') AS needs
       FROM pg_class
      WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> '_prisma_migrations'
      ORDER BY relname`,
  );
  const ordered = new Set<string>();
  const place = (name: string) => {
    for (const needed of rows.find((row) => row.name === name)?.needs ?? []) place(needed);
    ordered.add(name);
  };
  for (const { name } of rows) place(name);
  return [...ordered];
}

async function* linesOf(client: PoolClient, table: string): AsyncIterable<string> {
  await client.query(
    `DECLARE rows CURSOR FOR SELECT to_json(each)::text AS line FROM ${escapeIdentifier(table)} AS each`,
  );
  for (let wanted = 1; ;) {
    const { rows } = await client.query<{ line: string }>(`FETCH ${wanted} FROM rows`);
    if (rows.length === 0) break;
    const text = rows.map(({ line }) => `${line}\n`).join('');
    yield text;
    wanted = Math.min(2 * wanted, MOST_ROWS_A_FETCH, Math.ceil((rows.length * BYTES_A_FETCH) / text.length));
  }
  await client.query('CLOSE rows');
}

async function storedBlobs(client: PoolClient): Promise<Snapshot['blobs']> {
  const { rows } = await client.query<Snapshot['blobs'][number]>(
    `SELECT hash, bytes::float8, EXISTS (SELECT FROM blob_sightings WHERE hash = blobs.hash) AS "isHeld"
       FROM blobs WHERE bytes IS NOT NULL AND doomed_at IS NULL ORDER BY hash`,
  );
  return rows;
}
