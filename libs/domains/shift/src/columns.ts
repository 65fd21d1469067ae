// Scores depend on the order of these sums, so it must never change. Lengths are multiples of four.

/** Four running sums, since with one each addition would wait for the one before it. */
function dot(xs: Float64Array, ys: Float64Array): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let row = 0; row < xs.length; row += 4) {
    a += xs[row]! * ys[row]!;
    b += xs[row + 1]! * ys[row + 1]!;
    c += xs[row + 2]! * ys[row + 2]!;
    d += xs[row + 3]! * ys[row + 3]!;
  }
  return a + b + (c + d);
}

/** Sets `products[i]` to column i's product with `values`, from column `from` on, four to a pass. */
export function dots(
  products: Float64Array,
  columns: readonly Float64Array[],
  values: Float64Array,
  from = 0,
): void {
  const rows = values.length;
  let at = from;
  for (; at + 3 < columns.length; at += 4) {
    const ws = columns[at]!;
    const xs = columns[at + 1]!;
    const ys = columns[at + 2]!;
    const zs = columns[at + 3]!;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let row = 0; row < rows; row++) {
      const value = values[row]!;
      a += ws[row]! * value;
      b += xs[row]! * value;
      c += ys[row]! * value;
      d += zs[row]! * value;
    }
    products[at] = a;
    products[at + 1] = b;
    products[at + 2] = c;
    products[at + 3] = d;
  }
  for (; at < columns.length; at++) products[at] = dot(columns[at]!, values);
}

export function addScaled(sums: Float64Array, weight: number, values: Float64Array): void {
  const rows = sums.length;
  for (let row = 0; row < rows; row++) sums[row]! += weight * values[row]!;
}

/** Sets each row of `sums` to `start` plus the weighted columns, four to a pass. */
export function combine(
  sums: Float64Array,
  columns: readonly Float64Array[],
  weights: Float64Array,
  start = 0,
): void {
  const rows = sums.length;
  sums.fill(start);
  let at = 0;
  for (; at + 3 < columns.length; at += 4) {
    const ws = columns[at]!;
    const xs = columns[at + 1]!;
    const ys = columns[at + 2]!;
    const zs = columns[at + 3]!;
    const a = weights[at]!;
    const b = weights[at + 1]!;
    const c = weights[at + 2]!;
    const d = weights[at + 3]!;
    for (let row = 0; row < rows; row++)
      sums[row]! += a * ws[row]! + b * xs[row]! + (c * ys[row]! + d * zs[row]!);
  }
  for (; at < columns.length; at++) addScaled(sums, weights[at]!, columns[at]!);
}

/** A linear model's value in every row. The last column is the intercept's ones, so it needs no pass. */
export function predict(logits: Float64Array, columns: readonly Float64Array[], weights: Float64Array): void {
  combine(logits, columns.slice(0, -1), weights, weights[columns.length - 1]);
}

/** Solves a positive definite system by elimination, which then needs no pivots. It overwrites both arguments. */
export function solve(matrix: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  for (let pivot = 0; pivot < size; pivot++)
    for (let row = pivot + 1; row < size; row++) {
      const factor = matrix[pivot * size + row]! / matrix[pivot * size + pivot]!;
      for (let column = row; column < size; column++)
        matrix[row * size + column]! -= factor * matrix[pivot * size + column]!;
      vector[row]! -= factor * vector[pivot]!;
    }
  for (let row = size - 1; row >= 0; row--) {
    for (let column = row + 1; column < size; column++)
      vector[row]! -= matrix[row * size + column]! * vector[column]!;
    vector[row]! /= matrix[row * size + row]!;
  }
  return vector;
}
