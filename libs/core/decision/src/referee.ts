import type { EvidenceCase, Judgement, TrialPlan } from '@heldout/contracts';
import type { Standing } from './frontier/place';
import type { Count } from './read-evidence';

export interface Ruling extends Judgement {
  displaced?: string[];
  /** It is a "no" that one more recount of the faults might turn. */
  wantsRecount?: boolean;
}

/** A rule of any kind, as the gate and the verifier use it. */
export interface Referee {
  start(plan: TrialPlan): Count;
  /** Takes the next case. Those after the stop are ignored. */
  add(plan: TrialPlan, count: Count, evidenceCase: EvidenceCase): void;
  judge(
    plan: TrialPlan,
    evidence: readonly EvidenceCase[],
    context: { outOfBudget?: boolean; standing?: Standing },
  ): Ruling;
  /** How often a full run might go through its rows. Each recount is one more pass. */
  mostPasses(plan: TrialPlan): number;
}

/** A rule that takes every score as it is. */
export type BareRule = Omit<Referee, 'mostPasses'>;
