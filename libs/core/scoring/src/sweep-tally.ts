import { awaitsCap, type Metric, type SweepResult } from '@heldout/contracts';
import type { ScoreSheet } from './score-sheet';

/** A running mean and sum of squared deviations (Welford, 1962). */
export interface Moments {
  mean: number;
  squares: number;
  /** Failures in a metric that has no cap yet, and so no worst score. */
  leftOut?: number;
}

/** Plain JSON whose size does not grow with the cases. Sheets are added in case order, so sharding cannot move a bit. */
export interface SweepTally {
  cases: number;
  sides: { failures: number; metrics: Moments[]; gainOverFirst: Moments }[];
  /** Where classes weigh equally: a tally for each that has been met. */
  classes?: [name: string, tally: SweepTally][];
}

export function startSweepTally(sides: number, metrics: number, balancesClasses = false): SweepTally {
  const zero = () => ({ mean: 0, squares: 0 });
  const side = () => ({ failures: 0, metrics: Array.from({ length: metrics }, zero), gainOverFirst: zero() });
  return { cases: 0, sides: Array.from({ length: sides }, side), ...(balancesClasses && { classes: [] }) };
}

export function addSheet(tally: SweepTally, sheet: ScoreSheet): void {
  const { classes, sides } = tally;
  for (let row = 0; row < sheet.shape.cases; row++) {
    addRow(tally, sheet, row);
    if (!classes) continue;
    const name = sheet.slices[row] ?? '';
    if (!classes.some(([known]) => known === name))
      classes.push([name, startSweepTally(sides.length, sheet.shape.metrics.length)]);
    addRow(classes.find(([known]) => known === name)![1], sheet, row);
  }
}

function addRow(tally: SweepTally, sheet: ScoreSheet, row: number): void {
  const { repeats, shape } = sheet;
  const sign = shape.metrics[0]!.direction === 'max' ? 1 : -1;
  const count = ++tally.cases;
  const firstCell = row * repeats * shape.sides;
  const end = firstCell + repeats * shape.sides;
  const scoreOf = (side: number, metric: number) => {
    let sum = 0;
    for (let cell = firstCell + side; cell < end; cell += shape.sides) sum += sheet.score(cell, metric);
    return sum / repeats;
  };
  const hasFailed = (side: number) => {
    for (let cell = firstCell + side; cell < end; cell += shape.sides)
      if (sheet.status(cell) !== 'ok') return true;
    return false;
  };
  const addScore = (moments: Moments, metric: number, score: number, side: number, other = side) => {
    if (awaitsCap(shape.metrics[metric]!) && (hasFailed(side) || hasFailed(other)))
      moments.leftOut = (moments.leftOut ?? 0) + 1;
    else addToMoments(moments, score, count - (moments.leftOut ?? 0));
  };
  tally.sides.forEach((sums, side) => {
    if (hasFailed(side)) sums.failures++;
    sums.metrics.forEach((moments, metric) => addScore(moments, metric, scoreOf(side, metric), side));
    addScore(sums.gainOverFirst, 0, sign * (scoreOf(side, 0) - scoreOf(0, 0)), side, 0);
  });
}

export function summarizeSide(
  tally: SweepTally,
  index: number,
  metrics: readonly Metric[],
): Omit<SweepResult, 'name' | 'strategy'> {
  const { cases, sides } = tally;
  const estimate = (read: (side: SweepTally['sides'][number]) => Moments) =>
    estimateOver(tally, (part) => read(part.sides[index]!));
  const byMetric = <Field extends keyof Estimate>(field: Field) =>
    Object.fromEntries(
      cases === 0
        ? []
        : metrics.map(({ name }, metric) => [name, estimate((side) => side.metrics[metric]!)[field]]),
    );
  return {
    cases,
    failures: sides[index]!.failures,
    means: byMetric('mean'),
    standardErrors: byMetric('standardError'),
    gainOverFirst: index === 0 || cases === 0 ? null : estimate((side) => side.gainOverFirst),
  };
}

interface Estimate {
  mean: number;
  standardError: number | null;
}

/** Over all cases, or as the mean of the classes. */
function estimateOver(tally: SweepTally, read: (part: SweepTally) => Moments): Estimate {
  const of = (part: SweepTally) => ({
    mean: read(part).mean,
    standardError: standardErrorOf(read(part), part.cases - (read(part).leftOut ?? 0)),
  });
  if (!tally.classes) return of(tally);
  const parts = tally.classes.map(([, part]) => of(part));
  const variance = parts.reduce(
    (sum, { standardError }) => sum + (standardError ?? NaN) * (standardError ?? NaN),
    0,
  );
  return {
    mean: parts.reduce((sum, { mean }) => sum + mean, 0) / parts.length,
    standardError: Number.isNaN(variance) ? null : Math.sqrt(variance) / parts.length,
  };
}

export function standardErrorOf({ squares }: Moments, count: number): number | null {
  return count < 2 ? null : Math.sqrt(squares / (count - 1) / count);
}

export function addToMoments(moments: Moments, value: number, count: number): void {
  const step = value - moments.mean;
  moments.mean += step / count;
  moments.squares += step * (value - moments.mean);
}
