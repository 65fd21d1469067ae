import { type AuditBody, beatChampion, type VerdictBody } from '@heldout/contracts';
import type { Waiting } from './waiting';

const FIRST_PAUSE_MS = 10_000;
const LONGEST_PAUSE_MS = 6 * 3_600_000;
/** About two days. A call that fails may still be paid for. */
const MOST_TRIES = 12;

/** The promotions whose audit had no model's opinion, each with the time of its next try. */
export class Unanswered {
  private readonly receipts = new Map<string, { waiting: Waiting; tries: number; dueAt: number }>();

  /** Takes note of this auditor's own audit, made at `atMs`. */
  note(receiptId: string, waiting: Waiting | undefined, { model }: Partial<AuditBody>, atMs: number): void {
    if (model?.outcome !== 'absent') this.receipts.delete(receiptId);
    else if (waiting?.trial && beatChampion((waiting.entry.body as VerdictBody).verdict))
      this.receipts.set(receiptId, { waiting, tries: 0, dueAt: atMs + FIRST_PAUSE_MS });
  }

  /** One that is due, which is then put off until its next try. */
  takeDue(nowMs: number): Waiting | undefined {
    const due = [...this.receipts.values()].find(({ dueAt }) => dueAt <= nowMs);
    if (!due) return undefined;
    due.dueAt = nowMs + Math.min(FIRST_PAUSE_MS * 4 ** ++due.tries, LONGEST_PAUSE_MS);
    if (due.tries === MOST_TRIES) this.receipts.delete(due.waiting.entry.hash);
    return due.waiting;
  }
}
