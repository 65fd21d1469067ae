import {
  type Caller,
  GateError,
  MASKED_VERDICTS,
  type PromotionBody,
  type ReceiptsQuery,
} from '@heldout/contracts';
import type { Database, Prisma } from '@heldout/store';
import { withinReach } from '../../base/access/reach';
import { rollbacksIn } from './rollbacks';

export type ReceiptFilter = Omit<ReceiptsQuery, 'cursor' | 'limit'>;

const DISSENT = { OR: [{ computed: 'dissent' }, { model: 'dissent' }] };

/** Entries keep their times as text, which sorts rightly in this one form. */
export const asEntryTime = (time: string): string => new Date(time).toISOString();

export async function receiptsWhere(
  db: Database,
  caller: Caller,
  filter: ReceiptFilter,
): Promise<Prisma.ReceiptWhereInput> {
  const arenaName = withinReach(caller, filter.arena);
  const given = filter.since === undefined ? {} : { entry: { at: { gt: asEntryTime(filter.since) } } };
  return {
    arenaName,
    audits: dissenting(filter),
    AND: [
      withVerdict(caller, filter.verdict),
      filter.won ? await winning(db, arenaOf(filter, 'won'), given) : given,
      filter.standing
        ? { id: { notIn: [...(await rollbacksIn(db, arenaOf(filter, 'standing'))).keys()] } }
        : {},
    ],
  };
}

function arenaOf({ arena }: ReceiptFilter, field: string): string {
  if (arena !== undefined) return arena;
  throw new GateError('INVALID_FIELD', `${field}: it needs an arena.`, { field, hint: 'Add arena=NAME.' });
}

/** Naming the arena lets the database start from its few dissents, and not from its many receipts. */
function dissenting({ dissent: wanted, arena }: ReceiptFilter) {
  if (wanted === undefined) return undefined;
  return wanted ? { some: { arenaName: arena, ...DISSENT } } : { none: DISSENT };
}

/** The filter that goes with `verdictInFull`. */
function withVerdict({ seesScores }: Caller, verdict: string | undefined): Prisma.ReceiptWhereInput {
  if (!seesScores || verdict === undefined) return { verdict };
  const maskedWhere = (field: 'signed' | 'verdict') =>
    MASKED_VERDICTS.filter((mask) => mask[field] === verdict).map(({ signed, reasons }) => ({
      verdict: signed,
      reason: { in: reasons },
    }));
  return { OR: [{ verdict, NOT: maskedWhere('signed') }, ...maskedWhere('verdict')] };
}

async function winning(
  db: Database,
  arenaName: string,
  given: { entry?: Prisma.EntryWhereInput },
): Promise<Prisma.ReceiptWhereInput> {
  const promotions = await db.entry.findMany({ where: { arenaName, kind: 'promotion', ...given.entry } });
  const checks = promotions.map(({ body }) => (JSON.parse(body) as PromotionBody).receipt);
  return { OR: [{ verdict: { in: ['promoted', 'frontier'] }, ...given }, { id: { in: checks } }] };
}
