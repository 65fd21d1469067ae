import { awaitsCap, type Metric, type SweepResult } from '@heldout/contracts';

const Z_95 = 1.96;
/** Agresti and Coull (1998) add two cases at each bound. Here each end gets those that speak against it. */
const IMAGINED_CASES = 2;

export interface Estimate {
  mean: number;
  /** About 95% sure. Null where the score is exact, or where nothing bounds it and the cases do not vary. */
  interval: { low: number; high: number } | null;
}

interface Sample {
  mean: number;
  standardError: number | null;
  cases: number;
}

export function scoreEstimate(result: SweepResult, metric: Metric, isExact: boolean): Estimate {
  const { means, standardErrors, cases } = result;
  const sample = { mean: means[metric.name]!, standardError: standardErrors[metric.name] ?? null, cases };
  return estimateOf(sample, metric, isExact, [metric.min, metric.max]);
}

/** Null for the sweep's first strategy, which the others are measured against. */
export function gainEstimate(result: SweepResult, primary: Metric, isExact: boolean): Estimate | null {
  const { gainOverFirst, cases } = result;
  const range = primary.max - primary.min;
  return gainOverFirst && estimateOf({ ...gainOverFirst, cases }, primary, isExact, [-range, range]);
}

function estimateOf(
  sample: Sample,
  metric: Metric,
  isExact: boolean,
  [min, max]: [number, number],
): Estimate {
  const { mean, standardError } = sample;
  if (isExact) return { mean, interval: null };
  if (!awaitsCap(metric))
    return { mean, interval: { low: endTowards(min, sample), high: endTowards(max, sample) } };
  const reach = Z_95 * (standardError ?? 0);
  return { mean, interval: reach > 0 ? { low: mean - reach, high: mean + reach } : null };
}

/** Ten wins in ten cases have no spread. The imagined cases stand for what so few can have missed. */
function endTowards(bound: number, { mean, standardError, cases }: Sample): number {
  const all = cases + IMAGINED_CASES;
  const distance = bound - mean;
  const seenSquares = (standardError ?? 0) ** 2 * cases * (cases - 1);
  const squares = seenSquares + (distance ** 2 * cases * IMAGINED_CASES) / all;
  const reach = (Math.abs(distance) * IMAGINED_CASES) / all + (Z_95 * Math.sqrt(squares)) / all;
  return mean + Math.sign(distance) * Math.min(reach, Math.abs(distance));
}
