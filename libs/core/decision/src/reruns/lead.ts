import type { EvidenceCase, Metric, TrialPlan } from '@heldout/contracts';
import { guardsOf } from '../guards';
import { addCounts } from '../row-counts';
import { gainOn, inSlice, metricIn, scoreOn, weighed } from '../scores';
import { vouches } from './book';
import { strictly } from './readings';

/**
 * The even reading is noisy, so on a small set it often cannot show a gain that is real. This asks the same with less
 * noise. The challenger's reruns score worst, and the bar that it must clear is lowered by the
 * share of the champion's calls that failed. The machinery's faults then cancel, and crashes of its own making do not.
 * It gives the least lead, of those on the margin and on each guardrail, in standard deviations.
 */
export function leadWithoutOwnCrashes(plan: TrialPlan, evidence: readonly EvidenceCase[]): number {
  const { metrics, policy } = plan;
  const casesIn = (slice: string | null) => evidence.flatMap((each) => inSlice(each, slice) ?? []);
  const metricOf = (name: string) => metrics.find((metric) => metric.name === name)!;
  const leads = [
    leadsOn(metrics[0]!, policy.margin, evidence),
    ...guardsOf(plan).map(({ metric, maxDrop, slice = null, against }) =>
      leadsOn(metricIn(slice, metricOf(metric)), -maxDrop, casesIn(slice), against),
    ),
  ];
  return Math.min(...leads.map((each) => (each === null ? Infinity : deviationsOf(each) || 0)));
}

/** Each case's part in the lead. Null if no rerun added to it, so that the rule's own word on it stands. */
function leadsOn(
  metric: Metric,
  margin: number,
  cases: readonly EvidenceCase[],
  over = 'champion',
): number[] | null {
  const strictGains = cases.map((each) => gainOn(strictly(each), metric, over));
  if (cases.every((each, index) => gainOn(each, metric, over) === strictGains[index])) return null;
  const worst = metric.direction === 'max' ? metric.min : metric.max;
  const aboveWorst = (part: EvidenceCase) => Math.abs(scoreOn(part, over, metric) - worst);
  const bars = cases.map((each) => weighed(each, metric, aboveWorst) + margin);
  const faults = cases.map((each) => shareRunAgain(each, over));
  const bar = meanOf(bars);
  const faultRate = meanOf(faults);
  // The last term sums to nothing. It carries the noise of the rate, which is only estimated.
  return strictGains.map(
    (gain, index) => gain - margin + faultRate * bars[index]! + bar * (faults[index]! - faultRate),
  );
}

function shareRunAgain({ sides, rows = 1 }: EvidenceCase, side: string): number {
  const { reruns, echoes } = sides[side]!;
  const kinds = Object.entries(addCounts([reruns, echoes])).filter(([kind]) => vouches(kind));
  return sumOf(kinds.map(([, count]) => count)) / rows;
}

const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);
const meanOf = (values: number[]) => sumOf(values) / values.length;

/** How far their sum is above 0. Rare faults make it lopsided, which a plain z-score would take for a lead too often. */
function deviationsOf(values: number[]): number {
  const mean = meanOf(values);
  const spread = Math.sqrt(sumOf(values.map((value) => value * value)));
  const cubes = sumOf(values.map((value) => (value - mean) * (value - mean) * (value - mean)));
  const skew = cubes / (spread * spread * spread);
  const z = sumOf(values) / spread;
  // Hall's transformation (1992), which rises with z.
  return z + (skew * (2 * z * z + 1)) / 6 + (skew * skew * z * z * z) / 27;
}
