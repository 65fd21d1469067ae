import type { EvidenceCase, Gain, Guard, RuleName, TrialPlan } from '@heldout/contracts';
import type { Comparison } from './v1/comparison';
import type { CapWatch } from './v2/cap-watch';

export interface Outcome {
  verdict: 'promoted' | 'refused' | 'inconclusive';
  reason:
    | 'beat-margin'
    | 'below-margin'
    | 'worse'
    | 'guardrail'
    | 'capped-loss'
    | 'out-of-cases'
    | 'out-of-budget'
    | 'gave-up';
  /** The guardrail that refused the challenger. */
  guardrail?: Guard;
}

/** A trial so far. It is plain JSON that round-trips exactly, and does not grow with the cases. */
export interface Tally {
  cases: number;
  /** Null until the rule stops. */
  outcome: Outcome | null;
  primary: Comparison;
  /** In the order of `guardsOf`. */
  guardrails: Comparison[];
  /** From version 2, for each of those whose metric has a cap. */
  caps?: CapWatch[];
}

/** One version of a rule. It is only ever given cases that are in order, complete and within bounds. */
export interface Rule {
  readonly name: RuleName;
  readonly version: number;
  start(plan: TrialPlan): Tally;
  /** Takes the next case into the tally. */
  fold(plan: TrialPlan, tally: Tally, evidenceCase: EvidenceCase): void;
  /** Null while the trial goes on, which is never past `maxCases`. */
  decide(plan: TrialPlan, tally: Tally): Outcome | null;
  /** `evidence` ends at the stopping case. */
  gain(plan: TrialPlan, tally: Tally, evidence: readonly EvidenceCase[]): Gain;
}
