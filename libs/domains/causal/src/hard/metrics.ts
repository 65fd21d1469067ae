import type { Metric, Scores } from '@heldout/contracts';
import type { Effects } from './world';

const { abs, max, min } = Math;

/** Setting up a batch costs as much as this many rows, so that smaller batches are not free. */
export const ROWS_TO_SET_UP = 4;
export const ROWS_A_POINT = 100_000;
const MAX_COST = 2;

export const METRICS: readonly Metric[] = [
  { name: 'score', direction: 'max', min: -1, max: 1, description: 'Accuracy minus cost.' },
  {
    name: 'accuracy',
    direction: 'max',
    min: -1,
    max: 1,
    description:
      '1 - (the sum of |claimed - true effect| over every ordered pair) / (the sum of |true effect|). An empty model gets 0.',
  },
  {
    name: 'cost',
    direction: 'min',
    min: 0,
    max: MAX_COST,
    description: `1 for each ${ROWS_A_POINT} rows, observed ones too. Each observation and each arm counts ${ROWS_TO_SET_UP} rows more.`,
  },
];

export const chargeFor = (rows: number, batches: number): number => rows + ROWS_TO_SET_UP * batches;

/** A false claim loses what a true one of its size would gain, so guessing earns nothing. */
export function accuracyOf(model: Effects, truth: Effects): number {
  let error = 0;
  let size = 0;
  truth.forEach((effects, cause) =>
    effects.forEach((effect, index) => {
      error += abs(model[cause]![index]! - effect);
      size += abs(effect);
    }),
  );
  return max(1 - error / size, -1);
}

export function scoresOf(accuracy: number, chargedRows: number): Scores {
  const cost = min(chargedRows / ROWS_A_POINT, MAX_COST);
  return { score: max(accuracy - cost, -1), accuracy, cost };
}
