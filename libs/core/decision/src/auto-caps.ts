import { type Bounds, type Metric, type Policy, UNBOUNDED } from '@heldout/contracts';

/** A cap far above the scores makes the test blind, and one among them hides what it should measure. */
const QUANTILE = 0.95;
/** Where more is better, a cap hides gains, so it leaves more room. */
const HEADROOM = { min: 1.25, max: 2 };

/** An `autoCap` metric's bounds, from the champion's scores. They are rounded, so that they tell little of the cases. */
export function boundsFrom(
  scores: readonly number[],
  metric: Metric,
  metrics: readonly Metric[],
  policy: Policy,
): Bounds {
  const sorted = scores.toSorted((one, other) => one - other);
  const least = sorted[0]!;
  const most = sorted.at(-1)!;
  const min = metric.min > -UNBOUNDED ? metric.min : least >= 0 ? 0 : -roundedUp(2 * -least);
  const usual = sorted[Math.ceil(QUANTILE * sorted.length) - 1]!;
  // A champion that is nearly always at its floor gives no scale but that of its rare highs.
  const spread = [usual - min, most - min, 1].find((each) => each > 0)!;
  const range = Math.max(
    HEADROOM[metric.direction] * spread,
    2 * largestThreshold(metric.name, policy, metric === metrics[0]),
  );
  return { min, max: min + roundedUp(range) };
}

/** A margin or a drop must fit within the bounds. */
function largestThreshold(name: string, { margin, guardrails, ways }: Policy, isPrimary: boolean): number {
  const all = [...guardrails, ...(ways ?? []).flatMap((way) => way.guardrails ?? [])];
  return Math.max(
    isPrimary ? margin : 0,
    ...all.filter(({ metric }) => metric === name).map(({ maxDrop }) => maxDrop),
    ...(ways ?? []).filter(({ metric }) => metric === name).map((way) => way.margin ?? 0),
  );
}

/** To two digits. */
function roundedUp(value: number): number {
  const [digits, exponent] = value.toExponential(6).split('e');
  return Number(`${Math.ceil(10 * Number(digits))}e${Number(exponent) - 1}`);
}
