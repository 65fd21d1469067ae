import type {
  Claim,
  ClaimDryRun,
  ClaimsQuery,
  NewAnalysis,
  NewChallenge,
  NewClaim,
  NewDesign,
  NewForecast,
  NewObjection,
  NewResolution,
  Page,
  WaitQuery,
} from '@heldout/contracts';
import { untilEnded } from '../replies';
import { ProposalCalls } from './proposals';
import { path } from './requests';

/** What can be done to a claim, and what each takes. */
export interface ClaimActs {
  forecasts: NewForecast;
  design: NewDesign;
  analysis: NewAnalysis;
  challenge: NewChallenge;
  objections: NewObjection;
  resolutions: NewResolution;
  replication: undefined;
  cancel: undefined;
}

export class ClaimCalls extends ProposalCalls {
  registerClaim(arena: string, body: NewClaim): Promise<Claim> {
    return this.post(path`/v1/arenas/${arena}/claims`, { body });
  }

  checkClaim(arena: string, body: NewClaim): Promise<ClaimDryRun> {
    return this.post(path`/v1/arenas/${arena}/claims`, { body, query: { dryRun: true } });
  }

  claim(id: string, query?: WaitQuery): Promise<Claim> {
    return this.get(path`/v1/claims/${id}`, query);
  }

  claims(arena: string, query: Partial<ClaimsQuery> = {}): Promise<Page<Claim>> {
    return this.get(path`/v1/arenas/${arena}/claims`, query);
  }

  /** Until it ends, fails, or waits for an outside role. */
  waitForClaim(id: string, onProgress?: (claim: Claim) => void): Promise<Claim> {
    return untilEnded((query) => this.claim(id, query), onProgress);
  }

  actOnClaim<Act extends keyof ClaimActs>(id: string, act: Act, body: ClaimActs[Act]): Promise<Claim> {
    return this.post(path`/v1/claims/${id}/${act}`, { body });
  }

  /** Tries a promotion again on fresh cases, as a claim. */
  replicatePromotion(receiptId: string): Promise<Claim> {
    return this.post(path`/v1/receipts/${receiptId}/replication`);
  }
}
