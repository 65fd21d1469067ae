import exp from '@stdlib/math-base-special-exp';
import ln from '@stdlib/math-base-special-ln';

// `Math.exp` and `Math.log` may differ between engines, and the portable versions are too large to inline, so
// each call boxes a number. Here they fill tables once, and a short series steps from the nearest entry to x.
// Outside the tables, which worlds seldom leave, they are called after all.

const EXP_STEPS_PER_UNIT = 32;
const EXP_REACH = 48;
const EXP_TABLE = Float64Array.from({ length: 2 * EXP_REACH * EXP_STEPS_PER_UNIT + 1 }, (_, entry) =>
  exp(entry / EXP_STEPS_PER_UNIT - EXP_REACH),
);

const LN_STEPS_PER_UNIT = 128;
const LN_FROM = 1 / 8;
const LN_TO = 16;
const LN_TABLE = Float64Array.from({ length: LN_TO * LN_STEPS_PER_UNIT + 1 }, (_, entry) =>
  ln(entry / LN_STEPS_PER_UNIT),
);

/** Replaces each x with e^x, within a relative 1e-15: e^x = e^nearest · e^r, and Taylor's series in r. */
export function exponentiate(values: Float64Array): void {
  const table = EXP_TABLE;
  const stepsPerUnit = EXP_STEPS_PER_UNIT;
  const reach = EXP_REACH;
  for (let row = 0; row < values.length; row++) {
    const x = values[row]!;
    if (x > -reach && x < reach) {
      const entry = ((x + reach) * stepsPerUnit + 0.5) | 0;
      const r = x - (entry / stepsPerUnit - reach);
      const series = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))));
      values[row] = table[entry]! * series;
    } else {
      values[row] = exp(x);
    }
  }
}

/** Adds weight · ln(max(x, floor)) to each sum: ln x = ln nearest + 2 atanh((x - nearest) / (x + nearest)). */
export function addLogarithms(sums: Float64Array, weight: number, values: Float64Array, floor: number): void {
  const table = LN_TABLE;
  const stepsPerUnit = LN_STEPS_PER_UNIT;
  const termAtFloor = weight * ln(floor);
  for (let row = 0; row < sums.length; row++) {
    const x = values[row]!;
    if (x <= floor) {
      sums[row]! += termAtFloor;
    } else if (x >= LN_FROM && x < LN_TO) {
      const steps = x * stepsPerUnit;
      const entry = (steps + 0.5) | 0;
      const z = (steps - entry) / (steps + entry);
      const zz = z * z;
      sums[row]! += weight * (table[entry]! + z * (2 + zz * (2 / 3 + zz * (2 / 5 + zz * (2 / 7)))));
    } else {
      sums[row]! += weight * ln(x);
    }
  }
}
