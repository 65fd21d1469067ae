import type { EvidenceCase, RuleName, TrialPlan } from '@heldout/contracts';
import { MalformedEvidence } from '../malformed-evidence';
import { gainOn, inSlice, metricIn, rangeOf, scoreOn } from '../scores';
import { addTo, emptySum, meanOf, type Sum } from '../sum';
import { advancePair, type Pair, type Standing, standingOfPair, startPair } from './pair';

/** Is the gain in one metric above a margin? The primary metric asks this, and so does each guardrail. */
export interface Question {
  metric: string;
  /** Null for all cases. */
  slice: string | null;
  /** A guardrail's is −`maxDrop`. */
  margin: number;
  rule: RuleName;
  /** The side to compare with, if not the champion. */
  against?: string;
}

/** A question, and what the cases so far say about it. */
export interface Comparison {
  metricIndex: number;
  range: number;
  slice: string | null;
  margin: number;
  against?: string;
  /** The cases in the slice. */
  cases: number;
  gains: Sum;
  /** The sum of the absolute scores of both sides, which sets the scale of rounding error. */
  magnitude: number;
  /** Null under the `fixed` rule, which places no bets. */
  pair: Pair | null;
}

/** Storing a score, subtracting, summing and dividing each round by at most half an epsilon. This covers them. */
const ROUNDING = 4 * Number.EPSILON;

/** `setCases` makes its bets fair on a finite set of that many cases. */
export function startComparison(plan: TrialPlan, question: Question, setCases?: number): Comparison {
  const { slice, margin, against } = question;
  const metricIndex = plan.metrics.findIndex(({ name }) => name === question.metric);
  if (metricIndex < 0) throw new MalformedEvidence(`The plan has no metric "${question.metric}".`);
  const range = rangeOf(metricIn(slice, plan.metrics[metricIndex]!));
  if (!(Math.abs(margin) < range)) {
    throw new MalformedEvidence(`The plan's threshold for "${question.metric}" is not within its range.`);
  }
  const share = shareOf(slice, plan);
  const size = setCases === undefined ? undefined : Math.round(setCases * share);
  const terms = { margin, range, alpha: plan.alpha, horizon: plan.policy.maxCases * share, size };
  const pair = question.rule === 'sequential' ? startPair(terms, plan.policy.alpha) : null;
  return {
    metricIndex,
    range,
    slice,
    margin,
    ...(against && { against }),
    cases: 0,
    gains: emptySum(),
    magnitude: 0,
    pair,
  };
}

function shareOf(slice: string | null, { slices }: TrialPlan): number {
  if (slice === null) return 1;
  const share = slices[slice];
  if (typeof share !== 'number') throw new MalformedEvidence(`The plan has no slice "${slice}".`);
  return share;
}

export function compareOn(plan: TrialPlan, comparison: Comparison, whole: EvidenceCase): void {
  const evidenceCase = inSlice(whole, comparison.slice);
  if (!evidenceCase) return;
  if (comparison.cases === comparison.pair?.test.size)
    throw new MalformedEvidence(`Case ${whole.case} is one more than its set or slice has.`);
  const { metricIndex, slice, against = 'champion' } = comparison;
  const metric = metricIn(slice, plan.metrics[metricIndex]!);
  const gain = gainOn(evidenceCase, metric, against);
  comparison.cases += 1;
  addTo(comparison.gains, gain);
  comparison.magnitude +=
    Math.abs(scoreOn(evidenceCase, against, metric)) + Math.abs(scoreOn(evidenceCase, 'challenger', metric));
  if (comparison.pair) advancePair(comparison.pair, gain);
}

/**
 * The mean gain of one or more cases. One within rounding error of 0 or of the margin is given as exactly
 * that: otherwise 0.1 + 0.2 would beat 0.3, and 0.3 − 0.28 would miss a margin of 0.02.
 */
export function meanGain({ gains, cases, range, margin, magnitude }: Comparison): number {
  const mean = meanOf(gains, cases, -range, range);
  const error = (ROUNDING * magnitude) / cases;
  if (Math.abs(mean) <= error) return 0;
  return Math.abs(mean - margin) <= error ? margin : mean;
}

/** What the bets have shown. Without bets nothing is ever shown, so a `fixed` comparison stays open. */
export function standingByBets({ pair }: Comparison): Standing {
  return pair ? standingOfPair(pair) : 'open';
}
