import type { Entry, JsonObject } from '@heldout/contracts';
import type { Head } from '@heldout/ledger';
import type { EntryRow, Transaction } from '@heldout/store';
import { parseInTurns } from '../../base/parse-in-turns';

export function entryOf({
  v,
  arenaName,
  seq,
  prev,
  kind,
  at,
  body,
  keyId,
  hash,
  signature,
}: EntryRow): Entry {
  return {
    v,
    arena: arenaName,
    seq,
    prev,
    kind,
    at,
    body: JSON.parse(body) as JsonObject,
    keyId,
    hash,
    signature,
  };
}

export const entriesOf = (rows: EntryRow[]): Promise<Entry[]> =>
  parseInTurns(rows, ({ body }) => body, entryOf);

export function findHead(db: Transaction, arenaName: string): Promise<Head | null> {
  return db.entry.findFirst({
    where: { arenaName },
    orderBy: { seq: 'desc' },
    select: { seq: true, hash: true },
  });
}
