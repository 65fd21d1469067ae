import { asStep, ClaimHistory, OutOfTurn } from '@heldout/claims';
import {
  type Caller,
  type ClaimBody,
  type Details,
  type EntryBody,
  type EntryKind,
  GateError,
} from '@heldout/contracts';
import { hashJson } from '@heldout/ledger';
import type { ClaimRow, Transaction } from '@heldout/store';
import { entriesOf } from '../../arenas/state/entry-rows';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { foundInReach } from '../../base/access/reach';
import { maySee } from '../../base/access/sight';

export const claimRow = async (db: Transaction, caller: Caller, id: string): Promise<ClaimRow> =>
  foundInReach(caller, await db.claim.findUnique({ where: { id } }), 'claim', id);

/** In the order of `ids`. Receipts come with their details where `caller` may see them, and never without a caller. */
export async function loadHistories(
  db: Transaction,
  ids: string[],
  caller?: Caller,
): Promise<ClaimHistory[]> {
  const steps = await db.claimStep.findMany({
    where: { claimId: { in: ids } },
    orderBy: { seq: 'asc' },
    include: { entry: { include: { receipt: { select: { details: true, hidden: true } } } } },
  });
  const entries = await entriesOf(steps.map(({ entry }) => entry));
  const seen = steps.map(({ entry: { receipt } }, index) => ({
    ...entries[index]!,
    ...(caller &&
      receipt &&
      maySee(caller, receipt.hidden) && { details: JSON.parse(receipt.details) as Details }),
  }));
  return ids.map((id) => ClaimHistory.of(seen.filter((_, index) => steps[index]!.claimId === id)));
}

export const loadHistory = async (db: Transaction, id: string): Promise<ClaimHistory> =>
  (await loadHistories(db, [id]))[0]!;

/** The same for two claims on one metric and the same two strategies, whichever is the treatment. */
export const comparisonOf = ({ sides, question }: Pick<ClaimBody, 'sides' | 'question'>): string =>
  hashJson([question.metric, ...[sides.treatment, sides.control ?? ''].sort()]);

export function assertTurn(history: ClaimHistory, kind: EntryKind): void {
  try {
    history.assertAllows(kind);
  } catch (error) {
    if (!(error instanceof OutOfTurn)) throw error;
    throw new GateError('WRONG_STATE', `The claim cannot take this now: ${error.message}.`, {
      hint: history.holder ? `It is with its ${history.holder}.` : 'It has ended.',
    });
  }
}

export async function appendStep<Kind extends EntryKind>(
  arena: LockedArena,
  history: ClaimHistory,
  kind: Kind,
  body: Omit<EntryBody<Kind>, 'claim'>,
): Promise<void> {
  assertTurn(history, kind);
  history.add(asStep(await arena.append(kind, { ...body, claim: history.id } as unknown as EntryBody<Kind>)));
}
