import {
  type Audit,
  type Caller,
  type Details,
  type Entry,
  GateError,
  type Page,
  type Receipt,
  type ReceiptQuery,
  type ReceiptsQuery,
  type VerdictBody,
} from '@heldout/contracts';
import type { AuditRow, Database, EntryRow, Prisma } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { assertArenaExists } from '../arenas/arena-state';
import { assertReaches, withinReach } from '../auth/reach';
import { maySee } from '../auth/sight';
import { entryOf } from '../ledger/entry-rows';
import { DATABASE } from '../options';
import { found } from '../records/not-found';
import { newestFirst, toPage } from '../records/paging';

const WHOLE = {
  entry: true,
  audits: { orderBy: { number: 'asc' }, include: { entry: true } },
  proposal: { select: { name: true, proposerName: true } },
} as const;
const DISSENT = { OR: [{ computed: 'dissent' }, { model: 'dissent' }] };

/** Naming the arena lets the database start from its few dissents, and not from its many receipts. */
function dissenting({ dissent: wanted, arena }: ReceiptsQuery) {
  if (wanted === undefined) return undefined;
  return wanted ? { some: { arenaName: arena, ...DISSENT } } : { none: DISSENT };
}

@Injectable()
export class ReceiptsService {
  constructor(@Inject(DATABASE) private readonly db: Database) {}

  async list(caller: Caller, query: ReceiptsQuery): Promise<Page<Receipt>> {
    const arenaName = withinReach(caller, query.arena);
    await assertArenaExists(this.db, query.arena);
    const rows = await this.db.receipt.findMany({
      ...newestFirst(query, { arenaName, verdict: query.verdict, audits: dissenting(query) }),
      include: WHOLE,
    });
    return toPage(
      rows,
      query,
      ({ number }) => number,
      (row) => receiptOf(caller, row, query),
    );
  }

  async get(caller: Caller, id: string, query: ReceiptQuery = {}): Promise<Receipt> {
    const row = found(await this.db.receipt.findUnique({ where: { id }, include: WHOLE }), 'receipt', id);
    assertReaches(caller, row.arenaName);
    return receiptOf(caller, row, query);
  }

  async registration(caller: Caller, id: string): Promise<Entry> {
    const hash = (await this.get(caller, id)).body.registration;
    return entryOf(await this.db.entry.findUniqueOrThrow({ where: { hash } }));
  }

  /** The canonical text, so that the SHA-256 of the reply is `evidenceHash`. */
  async evidenceText(caller: Caller, id: string): Promise<string> {
    if (!(await this.get(caller, id)).details)
      throw new GateError('FORBIDDEN', "The arena's policy hides this trial's scores.", {
        hint: 'Only admins see them, and auditors that an admin has named.',
      });
    return (await this.db.evidence.findUniqueOrThrow({ where: { receiptId: id } })).cases;
  }
}

function receiptOf(
  caller: Caller,
  row: Prisma.ReceiptGetPayload<{ include: typeof WHOLE }>,
  { names }: ReceiptQuery,
): Receipt {
  const entry = entryOf(row.entry);
  const sees = maySee(caller, row.hidden);
  return {
    ...{ id: row.id, ...entry, body: entry.body as VerdictBody },
    ...(sees && { details: JSON.parse(row.details) as Details }),
    audits: row.audits.map((audit) => auditOf(audit, sees)),
    ...(names &&
      row.proposal && { proposal: { name: row.proposal.name, proposer: row.proposal.proposerName } }),
  };
}

export function auditOf({ entry, details }: AuditRow & { entry: EntryRow }, seesScores: boolean): Audit {
  return {
    ...(entryOf(entry) as Audit),
    ...(seesScores && details !== null && { details: JSON.parse(details) as Audit['details'] }),
  };
}
