import type { Caller } from '@heldout/contracts';
import type { Database } from '@heldout/store';
import { covers, withinReach } from '../../base/access/reach';
import { maySee } from '../../base/access/sight';
import { callerOf } from '../../base/access/token-terms';
import { IDS_TO_FIND } from '../../base/whole-id';
import { artifactsSeenBy } from '../artifacts/seen-artifacts';

export interface IdFinder {
  what: string;
  /** Only those that the caller may see. */
  startingWith(db: Database, caller: Caller, prefix: string): Promise<string[]>;
}

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

function inReach(caller: Caller, prefix: string, condition: object = {}) {
  const where = { id: { startsWith: prefix }, arenaName: withinReach(caller), ...condition };
  return { where, select: { id: true }, take: IDS_TO_FIND } as const;
}

/** Those that are held, and the first ids of those that were signed under another. */
async function heldReceiptIds(db: Database, caller: Caller, prefix: string): Promise<string[]> {
  if (!maySee(caller, true)) return [];
  const runs = await db.run.findMany({
    where: {
      heldReceiptId: { startsWith: prefix },
      arenaName: withinReach(caller),
      OR: [{ held: { isNot: null } }, { proposal: { receiptId: { not: null } } }],
    },
    select: { heldReceiptId: true },
    take: IDS_TO_FIND,
  });
  return runs.map(({ heldReceiptId }) => heldReceiptId!);
}

/** By the segment of the address that comes before the id. */
export const ID_FINDERS: Record<string, IdFinder> = {
  proposals: {
    what: 'proposal',
    startingWith: (db, caller, prefix) => db.proposal.findMany(inReach(caller, prefix)).then(idsOf),
  },
  receipts: {
    what: 'receipt',
    startingWith: async (db, caller, prefix) => [
      ...idsOf(await db.receipt.findMany(inReach(caller, prefix))),
      ...(await heldReceiptIds(db, caller, prefix)),
    ],
  },
  sweeps: {
    what: 'sweep',
    startingWith(db, caller, prefix) {
      const seen = { kind: 'sweep', hidden: maySee(caller, true) ? undefined : false };
      return db.run.findMany(inReach(caller, prefix, seen)).then(idsOf);
    },
  },
  claims: {
    what: 'claim',
    startingWith: (db, caller, prefix) => db.claim.findMany(inReach(caller, prefix)).then(idsOf),
  },
  discoveries: {
    what: 'discovery',
    startingWith: (db, caller, prefix) => db.discovery.findMany(inReach(caller, prefix)).then(idsOf),
  },
  artifacts: {
    what: 'artifact',
    async startingWith(db, caller, prefix) {
      const where = { hash: { startsWith: prefix }, ...artifactsSeenBy(caller) };
      const rows = await db.artifact.findMany({ where, select: { hash: true }, take: IDS_TO_FIND });
      return rows.map(({ hash }) => hash);
    },
  },
  tokens: {
    what: 'issued token',
    // Revoked ones count, so that a repeated revocation cannot fall on another token.
    async startingWith(db, caller, prefix) {
      const rows = await db.token.findMany({ where: { id: { startsWith: prefix } } });
      return idsOf(rows.filter((row) => covers(caller, callerOf(row))));
    },
  },
};
