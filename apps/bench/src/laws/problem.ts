import { type Column, evaluate, parseFormula, type Table, tableOf } from '@heldout/law';
import type { RandomStream } from '@heldout/scoring';
import type { Textbook } from './textbook';

export const TARGET = 'target';
const ROWS = 500;
const TEST_ROWS = 200;
const NOISE = 0.01;
/** Each range is stretched by this factor at both ends, and a test row has some input in what that adds. */
const STRETCH = 1.3;

export const NOISES = ['none', 'of each value', 'of the spread'] as const;
export type Noise = (typeof NOISES)[number];

export interface LawProblem {
  law: string;
  inputs: string[];
  /** With the target. */
  seen: Table;
  outside: Table;
  truth: Column;
}

export function problemOf({ form, ranges = {} }: Textbook, noise: Noise, random: RandomStream): LawProblem {
  const law = form
    .replaceAll('K', () => random.uniform(0.7, 1.3).toFixed(3))
    .replace(/\{([\d.]+)\}/g, (_, exponent: string) =>
      (Number(exponent) * random.uniform(0.8, 1.2)).toFixed(2),
    );
  const inputs = [...new Set(law.match(/\b[a-zA-Z]\b/g))];
  const formula = parseFormula(law, inputs);
  const rangeOf = (name: string) => ranges[name] ?? [1, 5];
  const draw = (stretch: number) =>
    inputs.map((name) => random.uniform(rangeOf(name)[0] / stretch, rangeOf(name)[1] * stretch));
  const isOutside = (row: number[]) =>
    inputs.some((name, index) => row[index]! < rangeOf(name)[0] || row[index]! > rangeOf(name)[1]);
  const asTable = (rows: number[][]) =>
    tableOf(Object.fromEntries(inputs.map((name, index) => [name, rows.map((row) => row[index]!)])));

  const tests: number[][] = [];
  while (tests.length < TEST_ROWS) {
    const row = draw(STRETCH);
    if (isOutside(row) && Number.isFinite(evaluate(formula, asTable([row]))[0])) tests.push(row);
  }
  const table = asTable(Array.from({ length: ROWS }, () => draw(1)));
  const exact = evaluate(formula, table);
  const normals = random.fillNormals(new Float64Array(ROWS));
  const sizeAt = {
    none: () => 0,
    'of each value': (y: number) => y,
    'of the spread': () => rootMeanSquare(exact),
  }[noise];
  const target = exact.map((y, row) => y + NOISE * sizeAt(y) * normals[row]!);
  const outside = asTable(tests);
  return {
    law,
    inputs,
    seen: { rows: ROWS, columns: new Map([...table.columns, [TARGET, target]]) },
    outside,
    truth: evaluate(formula, outside),
  };
}

const rootMeanSquare = (values: Column) => Math.hypot(...values) / Math.sqrt(values.length);

/** The size of the misses against that of the truth. Infinite if a prediction is missing. */
export function relativeError(predictions: ArrayLike<number | null>, truth: Column): number {
  const error = rootMeanSquare(truth.map((y, row) => (predictions[row] ?? NaN) - y)) / rootMeanSquare(truth);
  return Number.isNaN(error) ? Infinity : error;
}
