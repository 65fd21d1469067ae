import type { HeldoutClient } from '@heldout/client';
import type { AuditBody } from '@heldout/contracts';
import { type Head, LedgerFault, LedgerFollower, VerifyingKey } from '@heldout/ledger';
import { Unanswered } from './unanswered';
import type { Waiting } from './waiting';

/** Bounds memory on a long ledger that has never been audited. */
const MOST_WAITING = 2000;

/**
 * The receipts of one arena that this auditor has not audited. The ledger is its only memory: reading it from the
 * start checks the chain, and shows which receipts have this auditor's entry.
 */
export class Docket {
  readonly waiting = new Map<string, Waiting>();
  readonly unanswered = new Unanswered();
  fault: LedgerFault | undefined;
  private follower: LedgerFollower | undefined;
  private last: Head | null = null;

  constructor(
    private readonly client: HeldoutClient,
    private readonly arena: string,
    private readonly auditorId: string,
    private readonly trustedKeys?: VerifyingKey[],
  ) {}

  /** Reads what is new. Returns false if it stopped short of the head to let the waiting be dealt with. */
  async catchUp(head: Head): Promise<boolean> {
    if (head.hash === this.last?.hash) return true;
    if (this.last && head.seq <= this.last.seq) this.startOver(this.last.seq);
    const keys = (await this.client.keys()).map(({ publicKeyPem }) => new VerifyingKey(publicKeyPem));
    const follower = (this.follower ??= new LedgerFollower(this.arena, keys, this.trustedKeys));

    for await (const entry of this.client.ledger(this.arena, this.last?.seq)) {
      if (this.last && entry.prev !== this.last.hash && !this.fault) {
        this.startOver(this.last.seq);
        return false;
      }
      const trial = this.unlessBroken(entry.seq, () => follower.read(entry));
      this.last = { seq: entry.seq, hash: entry.hash };
      if (entry.kind === 'verdict') this.waiting.set(entry.hash, { entry, trial });
      const audit = entry.kind === 'audit' ? (entry.body as Partial<AuditBody>) : undefined;
      if (audit?.by?.id === this.auditorId) {
        const { receipt = '' } = audit;
        this.unanswered.note(receipt, this.waiting.get(receipt), audit, Date.parse(entry.at));
        this.waiting.delete(receipt);
      }
      if (this.waiting.size >= MOST_WAITING) return false;
    }
    this.unlessBroken(0, () => follower.checkTrust());
    return true;
  }

  private unlessBroken<T>(seq: number, check: () => T): T | undefined {
    try {
      return this.fault ? undefined : check();
    } catch (error) {
      if (!(error instanceof LedgerFault)) throw error;
      this.fault = new LedgerFault(error.code, error.message, seq);
      return undefined;
    }
  }

  /** A ledger may only grow. One that has changed is read again, to find its receipts and dissent from them. */
  private startOver(seq: number): void {
    this.fault ??= new LedgerFault(
      'BROKEN_CHAIN',
      'the ledger no longer goes on from it as the auditor saw it',
      seq,
    );
    this.last = null;
    this.waiting.clear();
  }
}
