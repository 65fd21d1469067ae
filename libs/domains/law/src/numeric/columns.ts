import { addLogarithms, exponentiate } from '@heldout/scoring';

// Each replaces a column in place, by +, -, *, / and sqrt alone, so its bits are the same on every engine.

export type Column = Float64Array;

const PI = Math.PI;
/** Pi in two parts. The first has 33 bits, so its multiples are exact. */
const PI_HEAD = 3.1415926534682512;
const PI_TAIL = 1.2154201013012384e-10;

export const FUNCTIONS = {
  sqrt(xs: Column): void {
    for (let row = 0; row < xs.length; row++) xs[row] = Math.sqrt(xs[row]!);
  },
  exp: exponentiate,
  log: logarithms,
  sin: (xs: Column): void => sines(xs, 0),
  cos: (xs: Column): void => sines(xs, 0.5),
  tanh: hyperbolicTangents,
  asin: arcsines,
  abs(xs: Column): void {
    for (let row = 0; row < xs.length; row++) xs[row] = Math.abs(xs[row]!);
  },
};
export type FunctionName = keyof typeof FUNCTIONS;

let spare = new Float64Array(0);

function copyOf(xs: Column): Column {
  if (spare.length !== xs.length) spare = new Float64Array(xs.length);
  spare.set(xs);
  return spare;
}

function logarithms(xs: Column): void {
  const given = copyOf(xs);
  addLogarithms(xs.fill(0), 1, given, -1);
}

/** sin(x + shift·π), by Taylor's series about the nearest zero. */
function sines(xs: Column, shift: number): void {
  for (let row = 0; row < xs.length; row++) {
    const x = xs[row]!;
    const halfTurns = Math.floor(x / PI + shift + 0.5);
    const zero = halfTurns - shift;
    const r = x - zero * PI_HEAD - zero * PI_TAIL;
    const rr = r * r;
    const far =
      1 / 6227020800 - rr * (1 / 1307674368000 - rr * (1 / 355687428096000 - rr / 121645100408832000));
    const near = 1 / 120 - rr * (1 / 5040 - rr * (1 / 362880 - rr * (1 / 39916800 - rr * far)));
    const sine = r * (1 - rr * (1 / 6 - rr * near));
    xs[row] = halfTurns & 1 ? -sine : sine;
  }
}

function hyperbolicTangents(xs: Column): void {
  const given = copyOf(xs);
  for (let row = 0; row < xs.length; row++) xs[row] = -2 * Math.abs(given[row]!);
  exponentiate(xs);
  for (let row = 0; row < xs.length; row++) {
    const x = given[row]!;
    // Near 0 the quotient would lose its digits.
    xs[row] = Math.abs(x) < 1e-4 ? x - (x * x * x) / 3 : (Math.sign(x) * (1 - xs[row]!)) / (1 + xs[row]!);
  }
}

/** The tangent of an eighth of the angle is small enough for the series of atan. */
function arcsines(xs: Column): void {
  for (let row = 0; row < xs.length; row++) {
    let tangent = xs[row]! / (1 + Math.sqrt(1 - xs[row]! * xs[row]!));
    for (let halving = 0; halving < 2; halving++) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
    let series = 0;
    for (let odd = 23; odd > 0; odd -= 2) series = 1 / odd - tangent * tangent * series;
    xs[row] = 8 * tangent * series;
  }
}

export function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (let left = Math.abs(exponent), square = base; left > 0; left >>= 1, square *= square)
    if (left & 1) result *= square;
  return exponent < 0 ? 1 / result : result;
}

/** One of them on a single number. */
export function apply(name: FunctionName, x: number): number {
  const column = Float64Array.of(x);
  FUNCTIONS[name](column);
  return column[0]!;
}

/** Into the half turn on either side of 0. */
export const nearestTurn = (angle: number, turn: number): number => angle - turn * Math.round(angle / turn);

/** The angle of a point, from -π to π. */
export function angleOf(x: number, y: number): number {
  const rise = apply('asin', Math.max(-1, Math.min(1, y / Math.sqrt(x * x + y * y))));
  return x >= 0 ? rise : (y >= 0 ? PI : -PI) - rise;
}

export function dot(xs: Column, ys: Column): number {
  let sum = 0;
  for (let row = 0; row < xs.length; row++) sum += xs[row]! * ys[row]!;
  return sum;
}
