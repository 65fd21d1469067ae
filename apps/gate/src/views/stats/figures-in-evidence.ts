import type { Evidence, EvidenceCase, Metric } from '@heldout/contracts';
import { inSlice, meanInterval } from '@heldout/decision';
import { mean, variance } from '@heldout/scoring';

const ALPHA_OF_AN_END = 0.025;
/** An interval is tight only near its horizon, and a trial may stop anywhere. Each of these gets a share of alpha. */
const HORIZONS = [30, 500, 8000];

export interface SideScore {
  mean: number;
  standardError: number | null;
  low: number;
  high: number;
  cases: number;
}

export interface EvidenceFigures {
  bySide: Record<string, SideScore>;
  /** Of the challenger's gain on one case. Null where no champion ran. */
  deviation: number | null;
}

/** `metric` is as the trial's plan has it. Where classes weigh equally, every figure is of the mean of their means. */
export function figuresInEvidence({ pieces, metric }: { pieces: string[]; metric: Metric }): EvidenceFigures {
  const evidence = JSON.parse(pieces.join('')) as Evidence;
  const parts = metric.balance ? classesIn(evidence) : [evidence];
  const scoreIn = ({ sides }: EvidenceCase, side: string) => sides[side]!.metrics[metric.name]!;
  const sides = ['champion', 'challenger'].filter((side) => evidence[0]?.sides[side]);

  const scoreOf = (side: string): SideScore => {
    const scores = parts.map((part) => part.map((each) => scoreIn(each, side)));
    const intervals = scores.map((values) => intervalOf(values, metric, ALPHA_OF_AN_END / parts.length));
    return {
      mean: meanOf(scores.map(meanOf)),
      standardError: standardErrorOf(scores),
      low: meanOf(intervals.map(({ low }) => low)),
      high: meanOf(intervals.map(({ high }) => high)),
      cases: evidence.length,
    };
  };
  const gainOn = (each: EvidenceCase) => scoreIn(each, 'challenger') - scoreIn(each, 'champion');
  const errorOfGain = sides.length === 2 ? standardErrorOf(parts.map((part) => part.map(gainOn))) : null;
  return {
    bySide: Object.fromEntries(sides.map((side) => [side, scoreOf(side)])),
    deviation: errorOfGain === null ? null : errorOfGain * Math.sqrt(evidence.length),
  };
}

const meanOf = (values: number[]) => mean(Float64Array.from(values));

function standardErrorOf(parts: number[][]): number | null {
  if (parts.some(({ length }) => length < 2)) return null;
  const variances = parts.map((values) => variance(Float64Array.from(values)) / values.length);
  return Math.sqrt(meanOf(variances) / parts.length);
}

function intervalOf(scores: number[], { min, max }: Metric, alpha: number): { low: number; high: number } {
  const middle = (min + max) / 2;
  const centred = scores.map((score) => score - middle);
  const intervals = HORIZONS.map((horizon) =>
    meanInterval(centred, { range: max - middle, alpha: alpha / HORIZONS.length, horizon }),
  );
  return {
    low: middle + Math.max(...intervals.map(({ low }) => low)),
    high: middle + Math.min(...intervals.map(({ high }) => high)),
  };
}

function classesIn(evidence: Evidence): Evidence[] {
  const names = new Set(evidence.flatMap(({ slice, bySlice }) => (bySlice ? Object.keys(bySlice) : [slice])));
  return [...names].map((name) => evidence.flatMap((each) => inSlice(each, name) ?? []));
}
