import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { type Prisma, PrismaClient } from './generated/client';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

const CONNECT_TIMEOUT_MS = 10_000;

/** A gate that freezes in a transaction must not hold an arena's lock for ever. */
const BEGIN_WITH_LIMIT = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'";

/** Sets the limit in each transaction: a pooler refuses it at the start, and would lend a session's to others. */
class LimitedClient extends pg.Client {
  override query = ((query: string | pg.QueryConfig, ...rest: unknown[]) => {
    const isBegin = (typeof query === 'string' ? query : query.text) === 'BEGIN';
    const send = super.query.bind(this) as (...all: unknown[]) => Promise<pg.QueryResult[]>;
    return isBegin ? send(BEGIN_WITH_LIMIT).then(([begun]) => begun) : send(query, ...rest);
  }) as pg.Client['query'];
}

/** Makes `sslmode` mean what it does to psql. */
export const asPsqlReads = (url: string): string =>
  `${url}${url.includes('?') ? '&' : '?'}uselibpqcompat=true`;

export function postgresPool(
  url: string,
  onError: (error: Error) => void,
  stream?: pg.PoolConfig['stream'],
): pg.Pool {
  const pool = new pg.Pool({
    Client: LimitedClient,
    connectionString: asPsqlReads(url),
    stream,
    max: 10,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
  });
  // A lost connection is an `error` event on its client, and would end the process if nobody listened.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', onError));
}

export function openDatabase(pool: pg.Pool): Database {
  return new PrismaClient({
    adapter: new PrismaPg(pool),
    errorFormat: 'minimal',
    transactionOptions: { maxWait: 60_000, timeout: 120_000 },
  });
}
