import type { EvidenceCase, RuleName, TrialPlan } from '@heldout/contracts';
import { guardsOf } from '../guards';
import type { Outcome, Tally } from '../rule';
import { compareOn, type Comparison, meanGain, startComparison } from './comparison';

/** Both rules keep the same books: one comparison for the primary metric, and one for each guardrail. */
export function startTrial(plan: TrialPlan, setCases?: number): Tally {
  const { policy, metrics } = plan;
  const ownRule = plan.rule.name as RuleName;
  // Adding 0 turns -0, which JSON cannot carry, into 0.
  const margin = policy.margin + 0;
  return {
    cases: 0,
    outcome: null,
    primary: startComparison(
      plan,
      { metric: metrics[0]!.name, slice: null, margin, rule: ownRule },
      setCases,
    ),
    guardrails: guardsOf(plan).map(({ metric, maxDrop, slice = null, rule = ownRule, against }) =>
      startComparison(plan, { metric, slice, margin: -maxDrop, rule, against }, setCases),
    ),
  };
}

export function foldCase(plan: TrialPlan, tally: Tally, evidenceCase: EvidenceCase): void {
  tally.cases += 1;
  compareOn(plan, tally.primary, evidenceCase);
  for (const guardrail of tally.guardrails) compareOn(plan, guardrail, evidenceCase);
}

export function refusalOnMargin(primary: Comparison): Outcome {
  return { verdict: 'refused', reason: meanGain(primary) < 0 ? 'worse' : 'below-margin' };
}
