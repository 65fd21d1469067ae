import { RandomStream } from './random';
import { addLogarithms, exponentiate } from './elementary';

const { abs, exp, log, max } = Math;

function spread(low, high, edges) {
  const stream = new RandomStream('elementary', `${low}`);
  return Float64Array.from([...edges, ...Array.from({ length: 20_000 }, () => stream.uniform(low, high))]);
}

it('exponentiates to a relative 1e-15, inside its table, at its ends and beyond', () => {
  const xs = spread(-60, 60, [0, 1 / 64, -48, 48, -48 + 1e-14, 48 - 1e-14, 700, -700]);
  const results = xs.slice();

  exponentiate(results);

  expect(max(...results.map((result, i) => abs(result / exp(xs[i]) - 1)))).toBeLessThan(1e-15);
});

it('takes logarithms to within 1e-15, inside its table, at its ends and beyond', () => {
  const xs = spread(0.03, 20, [1, 1 / 8, 1 / 8 - 1e-16, 16, 16 - 2e-15]);
  const sums = new Float64Array(xs.length);

  addLogarithms(sums, 1, xs, 1e-6);

  expect(max(...sums.map((sum, i) => abs(sum - log(xs[i]))))).toBeLessThan(1e-15);
});

it('adds the weighted logarithm of the floor for values at or below it', () => {
  const sums = Float64Array.of(1, 1, 1);

  addLogarithms(sums, -2, Float64Array.of(1e-6, 0, -3), 1e-6);

  for (const sum of sums) expect(sum).toBeCloseTo(1 - 2 * log(1e-6), 12);
});
