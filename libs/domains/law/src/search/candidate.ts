import { apply, type Column } from '../numeric/columns';
import { minimise, type Patience, type Problem } from '../numeric/least-squares';
import { backward } from './backward';
import { forward, type SumValues } from './forward';
import { logUnitOf, type Sample, type Units } from './sample';
import { freeValuesIn, sizeOf, type Sum, termsIn } from './shape';

/** Below this, what is left is rounding. */
export const EXACT = 1e-24;
const NATS_A_PART = 1.2;
/** Beyond this, a power is only a clumsy way to write exp. */
const MOST_POWER = 16;
/** The logarithm of a coefficient that a number can still hold. */
const MOST_LOG = 600;

export const QUICKLY: Patience = { steps: 14, tolerance: 0.02 };
export const THOROUGHLY: Patience = { steps: 120, tolerance: 0.002 };

export interface Candidate {
  sum: Sum;
  /** The mean square of its weighted residuals, corrected for its free values. */
  error: number;
  size: number;
  /** The nats that it takes to write down its misses, and to write down the formula. */
  misfit: number;
  length: number;
}

export const scoreOf = ({ misfit, length }: Candidate, price: number): number => misfit + price * length;

export function problemOf(sum: Sum, sample: Sample): Problem {
  const values = freeValuesIn(sum);
  let last: SumValues;
  return {
    residualsAt(tried) {
      for (let index = 0; index < values.length; index++) values[index]!.value = tried[index]!;
      sample.clear();
      last = forward(sum, sample);
      return weightedMisses(last.total, sample, sample.take());
    },
    slopes() {
      sample.work += (sample.rows * values.length * values.length) / 8;
      return backward(last, sample.weights, sample);
    },
  };
}

export function weightedMisses(predicted: Column, { target, weights }: Sample, into: Column): Column {
  for (let row = 0; row < into.length; row++) into[row] = (predicted[row]! - target[row]!) * weights[row]!;
  return into;
}

/** Fits the sum's free values in place. */
export function fitted(sum: Sum, sample: Sample, patience: Patience): Candidate {
  const values = freeValuesIn(sum);
  const best = minimise(
    problemOf(sum, sample),
    values.map(({ value }) => value),
    patience,
  );
  for (const [index, each] of values.entries()) each.value = best.values[index]!;
  const spare = sample.rows - values.length;
  const error = spare > 0 && isWritable(sum, sample.units) ? Math.max(best.loss / spare, EXACT) : Infinity;
  const size = sizeOf(sum);
  const logError = apply('log', error);
  // A number must be written to more digits when there are more rows, and when the fit is closer.
  const natsAValue = apply('log', sample.rows) / 2 + Math.max(0, -logError / 4);
  return {
    sum,
    error,
    size,
    misfit: (sample.rows * logError) / 2,
    length: NATS_A_PART * size + natsAValue * values.length,
  };
}

const isWritable = (sum: Sum, units: Units) =>
  termsIn(sum).every(
    (term) =>
      term.powers.every(({ value }) => Math.abs(value) <= MOST_POWER) &&
      Math.abs(logUnitOf(term, units)) < MOST_LOG,
  );
