import { randomUUID } from 'node:crypto';
import type {
  DryRun,
  NewProposal,
  Page,
  Promotion,
  Proposal,
  ProposalsQuery,
  WaitQuery,
} from '@heldout/contracts';
import { untilEnded } from '../replies';
import { CaseSetCalls } from './case-sets';
import { path } from './requests';

export class ProposalCalls extends CaseSetCalls {
  /** Always sent with a key, so that a repeat after a lost reply cannot propose twice. */
  propose(arena: string, body: NewProposal, idempotencyKey: string = randomUUID()): Promise<Proposal> {
    return this.post(path`/v1/arenas/${arena}/proposals`, { body, idempotencyKey });
  }

  dryRun(arena: string, body: NewProposal): Promise<DryRun> {
    return this.post(path`/v1/arenas/${arena}/proposals`, { body, query: { dryRun: true } });
  }

  /** The same trial as `propose`, at the same cost, but a winner is `passed` and the champion stays. */
  check(arena: string, body: NewProposal, idempotencyKey: string = randomUUID()): Promise<Proposal> {
    return this.post(path`/v1/arenas/${arena}/checks`, { body, idempotencyKey });
  }

  dryRunCheck(arena: string, body: NewProposal): Promise<DryRun> {
    return this.post(path`/v1/arenas/${arena}/checks`, { body, query: { dryRun: true } });
  }

  /** Makes the strategy of a passed check the champion. */
  promote(receiptId: string): Promise<Promotion> {
    return this.post(path`/v1/receipts/${receiptId}/promote`, { isRepeatable: true });
  }

  confirm(arena: string): Promise<Proposal> {
    return this.post(path`/v1/arenas/${arena}/confirmation`);
  }

  proposal(id: string, query?: WaitQuery): Promise<Proposal> {
    return this.get(path`/v1/proposals/${id}`, query);
  }

  proposals(arena: string, query: Partial<ProposalsQuery> = {}): Promise<Page<Proposal>> {
    return this.get(path`/v1/arenas/${arena}/proposals`, query);
  }

  waitForProposal(id: string, onProgress?: (proposal: Proposal) => void): Promise<Proposal> {
    return untilEnded((query) => this.proposal(id, query), onProgress);
  }

  cancelProposal(id: string): Promise<Proposal> {
    return this.post(path`/v1/proposals/${id}/cancel`);
  }

  retryProposal(id: string): Promise<Proposal> {
    return this.post(path`/v1/proposals/${id}/retry`);
  }
}
