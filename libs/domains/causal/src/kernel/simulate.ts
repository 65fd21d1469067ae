import { addLogarithms, exponentiate } from '@heldout/scoring';
import type { Form, Variable } from '../worlds/world';

const { abs, sqrt } = Math;

/** Keeps a power defined where its base is zero or negative. */
const MIN_FACTOR = 1e-6;
const MAX_EXPONENT = 40;

/**
 * Fills `out` with a variable's value in each row, from the columns before it and its standard normals.
 * Each step is one short loop over whole columns, so nothing is chosen or allocated for a single row.
 */
export function simulate(
  { form, k, edges, noiseSd, floor = MIN_FACTOR, links }: Variable,
  columns: readonly Float64Array[],
  noise: Float64Array,
  out: Float64Array,
): Float64Array {
  out.fill(0);
  for (const { parent, weight } of edges) {
    // A product of powers is the exponential of a weighted sum of logarithms.
    if (form === 'multiplicative') addLogarithms(out, weight, columns[parent]!, floor);
    else if (form === 'quadrature') addSquares(out, weight, columns[parent]!);
    else addMultiples(out, weight, columns[parent]!);
  }
  bend(form, out);
  if (form === 'linear' || form === 'quadrature') finish(out, k, 1, noiseSd, noise);
  else finish(out, 0, k, noiseSd, noise);
  if (links) for (const { parent, weight } of links) addMultiples(out, weight, columns[parent]!);
  return out;
}

function bend(form: Form, sums: Float64Array): void {
  if (form === 'saturating') saturate(sums);
  if (form === 'quadrature') takeRoots(sums);
  if (form === 'exponential') clamp(sums, MAX_EXPONENT);
  if (form === 'exponential' || form === 'multiplicative') exponentiate(sums);
}

export function addMultiples(sums: Float64Array, weight: number, values: Float64Array): void {
  for (let row = 0; row < sums.length; row++) sums[row]! += weight * values[row]!;
}

function addSquares(sums: Float64Array, weight: number, values: Float64Array): void {
  for (let row = 0; row < sums.length; row++) sums[row]! += weight * values[row]! * (weight * values[row]!);
}

function takeRoots(values: Float64Array): void {
  for (let row = 0; row < values.length; row++) values[row] = sqrt(values[row]!);
}

function saturate(values: Float64Array): void {
  for (let row = 0; row < values.length; row++) values[row]! /= 1 + abs(values[row]!);
}

function clamp(values: Float64Array, limit: number): void {
  for (let row = 0; row < values.length; row++) {
    if (values[row]! > limit) values[row] = limit;
    else if (values[row]! < -limit) values[row] = -limit;
  }
}

function finish(
  values: Float64Array,
  offset: number,
  scale: number,
  noiseSd: number,
  noise: Float64Array,
): void {
  for (let row = 0; row < values.length; row++) {
    values[row] = offset + scale * values[row]! + noiseSd * noise[row]!;
  }
}
