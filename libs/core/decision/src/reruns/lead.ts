import type { EvidenceCase, Metric, TrialPlan } from '@heldout/contracts';
import { guardsOf } from '../guards';
import { gainOn, inSlice, metricIn, scoreOn, weighed } from '../scores';
import { vouches } from './book';
import { strictly } from './readings';

/** A one-sided test at 5%. Any stricter, and faults on a tenth of all calls would sink many good challengers. */
const DEVIATIONS_OF_LEAD = 1.65;
/** Where the sides seldom differ, the faults are nearly all of the noise, and more can be asked at no cost. */
const DEVIATIONS_OF_FAULTS = 2.3;

/**
 * The even reading is noisy, so on a small set it often cannot show a gain that is real. This asks the same with less
 * noise. The challenger's reruns score worst, and for each of the champion's it is paid its own mean score. The
 * machinery's faults then cancel, and crashes of its own making are not paid for.
 */
export function leadsWithoutOwnCrashes(plan: TrialPlan, evidence: readonly EvidenceCase[]): boolean {
  const { metrics, policy } = plan;
  const casesIn = (slice: string | null) => evidence.flatMap((each) => inSlice(each, slice) ?? []);
  const metricOf = (name: string) => metrics.find((metric) => metric.name === name)!;
  return (
    leadsOn(metrics[0]!, policy.margin, evidence) &&
    guardsOf(plan).every(({ metric, maxDrop, slice = null, against }) =>
      leadsOn(metricIn(slice, metricOf(metric)), -maxDrop, casesIn(slice), against),
    )
  );
}

function leadsOn(metric: Metric, margin: number, cases: readonly EvidenceCase[], over = 'champion'): boolean {
  const worst = metric.direction === 'max' ? metric.min : metric.max;
  const aboveWorst = (part: EvidenceCase) => Math.abs(scoreOn(part, 'challenger', metric) - worst);
  const worth = sumOf(cases.map((each) => weighed(each, metric, aboveWorst))) / cases.length;
  const gainIn = (each: EvidenceCase) => gainOn(each, metric, over);
  const corrections = cases.map(
    (each) => worth * shareRunAgain(each, over) - (gainIn(each) - gainIn(strictly(each))),
  );
  // The faults cannot have made this lead, so the rule's own word on it stands.
  if (corrections.every((correction) => correction === 0)) return true;
  const leads = cases.map((each, index) => gainIn(each) - margin + corrections[index]!);
  const noise = Math.max(DEVIATIONS_OF_LEAD * spreadOf(leads), DEVIATIONS_OF_FAULTS * spreadOf(corrections));
  return sumOf(leads) > noise;
}

function shareRunAgain({ sides, rows = 1 }: EvidenceCase, side: string): number {
  const kinds = Object.entries(sides[side]!.reruns ?? {}).filter(([kind]) => vouches(kind));
  return sumOf(kinds.map(([, count]) => count)) / rows;
}

const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

/** The standard deviation of their sum. */
function spreadOf(values: number[]): number {
  const mean = sumOf(values) / values.length;
  return Math.sqrt(sumOf(values.map((value) => (value - mean) * (value - mean))));
}
