import { Readable } from 'node:stream';
import {
  beatChampion,
  type Caller,
  type Details,
  type Entry,
  GateError,
  type Page,
  type Receipt,
  type ReceiptsQuery,
  type Undoing,
  type VerdictBody,
} from '@heldout/contracts';
import type { Database, Prisma } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { assertArenaExists } from '../../arenas/state/arena-state';
import { entryOf } from '../../arenas/state/entry-rows';
import { promotionsOf } from '../../arenas/state/promotion-entries';
import { foundInReach, teamOfCaller } from '../../base/access/reach';
import { maySee } from '../../base/access/sight';
import { Cursors } from '../../base/cursors';
import { DATABASE } from '../../base/options';
import { parseInTurns } from '../../base/parse-in-turns';
import { auditOf, standingAudits } from '../../features/audits/audit-of';
import { pageOfIds, sizesOfEntries } from '../page-by-size';
import { departuresOf } from './departures';
import { receiptsWhere } from './receipt-filter';
import { rollbacksIn } from './rollbacks';
import { evidenceInPieces } from './stored-evidence';

const WHOLE = {
  entry: true,
  audits: { orderBy: { number: 'asc' }, include: { entry: true } },
  proposal: { select: { name: true, proposerName: true } },
} as const;
type WholeReceipt = Prisma.ReceiptGetPayload<{ include: typeof WHOLE }>;

@Injectable()
export class ReceiptsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  async list(caller: Caller, query: ReceiptsQuery): Promise<Page<Receipt>> {
    const wanted = await receiptsWhere(this.db, caller, query);
    await assertArenaExists(this.db, query.arena);
    const cursors = this.cursors.of('receipts', teamOfCaller(caller));
    const listed = await this.db.receipt.findMany({
      ...cursors.newestFirst(query, wanted),
      select: { id: true, number: true },
    });
    const { items: ids, next } = pageOfIds(listed, query, cursors, await sizesOfEntries(this.db, listed));
    const rows = await this.db.receipt.findMany({
      where: { id: { in: ids } },
      orderBy: { number: 'desc' },
      include: WHOLE,
    });
    return { items: await this.viewsOf(caller, rows), next };
  }

  async get(caller: Caller, id: string): Promise<Receipt> {
    const receipt = (await this.signed(caller, id)) ?? (await this.onceHeld(caller, id));
    return foundInReach(caller, receipt && { receipt, arenaName: receipt.arena }, 'receipt', id).receipt;
  }

  async registration(caller: Caller, id: string): Promise<Entry> {
    const hash = (await this.get(caller, id)).body.registration;
    return entryOf(await this.db.entry.findUniqueOrThrow({ where: { hash } }));
  }

  /** The canonical text, so that the SHA-256 of the reply is `evidenceHash`. */
  async evidenceText(caller: Caller, id: string): Promise<AsyncIterable<string>> {
    const receipt = await this.get(caller, id);
    if (!receipt.details)
      throw new GateError('FORBIDDEN', "The arena's policy hides this trial's scores.", {
        hint: 'Only admins see them, and auditors that an admin has named.',
      });
    if (!receipt.heldUntil) return evidenceInPieces(this.db, receipt.id);
    const held = await this.db.heldReceipt.findFirst({ where: { run: { heldReceiptId: id } } });
    // It may have been released since.
    return held ? Readable.from([held.evidence]) : this.evidenceText(caller, id);
  }

  private async signed(caller: Caller, id: string): Promise<Receipt | null> {
    const row = await this.db.receipt.findUnique({ where: { id }, include: WHOLE });
    return row && (await this.viewsOf(caller, [row]))[0]!;
  }

  private async viewsOf(caller: Caller, rows: WholeReceipt[]): Promise<Receipt[]> {
    const passed = rows.filter(({ verdict }) => verdict === 'passed').map(({ id }) => id);
    const promotions = await promotionsOf(this.db, passed);
    const undoings = await this.undoingsOf(rows);
    return parseInTurns(
      rows,
      ({ entry }) => entry.body,
      (row) => ({
        ...receiptOf(caller, row),
        promotion: promotions.get(row.id),
        undone: undoings.get(row.id),
      }),
    );
  }

  private async undoingsOf(rows: WholeReceipt[]): Promise<Map<string, Undoing>> {
    const undoings: [string, Undoing][] = [];
    for (const arena of new Set(rows.map(({ arenaName }) => arenaName))) {
      const own = rows.filter(({ arenaName }) => arenaName === arena);
      const placed = own.filter(({ verdict }) => verdict === 'frontier').map(({ id }) => id);
      if (own.some(({ verdict }) => beatChampion(verdict)))
        undoings.push(...(await rollbacksIn(this.db, arena)));
      if (placed.length > 0) undoings.push(...(await departuresOf(this.db, arena, placed)));
    }
    return new Map(undoings);
  }

  /** One that is held back, or was: its id has changed if the ledger grew meanwhile. */
  private async onceHeld(caller: Caller, id: string): Promise<Receipt | null> {
    if (!maySee(caller, true)) return null;
    const run = await this.db.run.findUnique({
      where: { heldReceiptId: id },
      select: { proposalId: true, releaseAt: true, held: { select: { entry: true, details: true } } },
    });
    if (!run) return null;
    const proposal = await this.db.proposal.findUniqueOrThrow({
      where: { id: run.proposalId! },
      include: { trial: { select: { heldReceiptId: true } } },
    });
    if (!run.held)
      return proposal.receiptId && proposal.trial?.heldReceiptId === id
        ? this.signed(caller, proposal.receiptId)
        : null;
    const entry = JSON.parse(run.held.entry) as Entry;
    return {
      id,
      ...entry,
      body: entry.body as VerdictBody,
      details: JSON.parse(run.held.details) as Details,
      audits: [],
      heldUntil: run.releaseAt!.toISOString(),
      proposal: { name: proposal.name, proposer: proposal.proposerName },
    };
  }
}

function receiptOf(caller: Caller, row: WholeReceipt): Receipt {
  const entry = entryOf(row.entry);
  const sees = maySee(caller, row.hidden);
  return {
    id: row.id,
    ...entry,
    body: entry.body as VerdictBody,
    ...(sees && { details: JSON.parse(row.details) as Details }),
    audits: standingAudits(row.audits).map((audit) => auditOf(audit, sees)),
    ...(row.proposal && { proposal: { name: row.proposal.name, proposer: row.proposal.proposerName } }),
  };
}
