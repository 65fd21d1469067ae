import { at, Badge, CALM_MS, to, useApi, When } from '@heldout/console-kit';
import type { Receipt } from '@heldout/contracts';
import { UNDONE_WORDS, undoingInWords } from '@heldout/summaries';
import { Link } from 'wouter';
import { verdictOf } from '../words/verdict';

/** Audits, a promotion and a rollback all come after the verdict. */
export const useReceipt = (id: string | null | undefined) =>
  useApi<Receipt>(id ? at`/v1/receipts/${id}` : undefined, { everyMs: CALM_MS });

/** How a receipt stands now, which its verdict alone may no longer say. */
export function standingOf(receipt: Receipt): string {
  if (receipt.undone) return UNDONE_WORDS[receipt.undone.cause];
  return receipt.promotion ? 'promoted' : verdictOf(receipt);
}

export const StandingBadge = ({ receipt }: { receipt: Receipt }) => <Badge word={standingOf(receipt)} />;

export function UndoneNote({ receipt: { undone } }: { receipt: Receipt }) {
  if (!undone) return null;
  return (
    <p>
      <strong>{undoingInWords(undone)}</strong>{' '}
      {undone.cause === 'displacement' && <Link href={to.receipt(undone.receiptId)}>See that design.</Link>}{' '}
      {undone.cause !== 'terms' && (
        <span className="quiet">
          <When at={undone.at} />
        </span>
      )}
    </p>
  );
}
