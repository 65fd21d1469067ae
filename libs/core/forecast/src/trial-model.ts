import type { Policy, RuleName } from '@heldout/contracts';
import type { Gains } from './gains';

/** What a trial is registered with. */
export interface Terms {
  /** Its guardrails are ignored in favour of the modelled ones. */
  policy: Policy;
  alpha: number;
  /** The cases of the private set, or null where they are fresh. */
  setCases: number | null;
  /** Whether the primary metric or a guarded one has a cap. */
  capped: boolean;
  /** Every such cap is the gate's own. */
  autoCap?: boolean;
}

/** Its gains are independent of the primary metric's, and of other guardrails'. */
export interface GuardrailModel {
  gains: Gains;
  maxDrop: number;
  rule: RuleName;
  slice: string | null;
  /** The share of the cases that it sees. */
  share: number;
}

export interface Ending {
  verdict: 'promoted' | 'refused' | 'inconclusive';
  cases: number;
}

export interface ComparisonEnding extends Ending {
  /** The sum of its gains beyond its margin, up to there. */
  excess: number;
}

/** A trial's number fixes its luck, so a search compares like with like. */
export type RunTrial = (trial: number) => Ending;
