import type { Audit, Entry, Evidence, NewAudit, Page, Receipt, ReceiptsQuery } from '@heldout/contracts';
import { jsonLines } from '../replies';
import { PracticeCalls } from './practice';
import { path } from './requests';

export class ReceiptCalls extends PracticeCalls {
  receipt(id: string): Promise<Receipt> {
    return this.get(path`/v1/receipts/${id}`);
  }

  registration(receiptId: string): Promise<Entry> {
    return this.get(path`/v1/receipts/${receiptId}/registration`);
  }

  receipts(query: Partial<ReceiptsQuery> = {}): Promise<Page<Receipt>> {
    return this.get('/v1/receipts', query);
  }

  evidence(receiptId: string): Promise<Evidence> {
    return this.get(path`/v1/receipts/${receiptId}/evidence`);
  }

  audit(receiptId: string, body: NewAudit): Promise<Audit> {
    return this.post(path`/v1/receipts/${receiptId}/audits`, { body });
  }

  /** The entries after the one numbered `after`, as they arrive. */
  async *ledger(arena: string, after = -1): AsyncGenerator<Entry, void> {
    yield* jsonLines<Entry>(await this.stream(path`/v1/arenas/${arena}/ledger`, { after }));
  }

  exportLedger(arena: string): Promise<AsyncIterable<Uint8Array>> {
    return this.stream(path`/v1/arenas/${arena}/export`);
  }
}
