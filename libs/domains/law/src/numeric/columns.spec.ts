import { RandomStream } from '@heldout/scoring';
import { angleOf, FUNCTIONS } from './columns';

it.each([
  ['sin', -300, 300],
  ['cos', -300, 300],
  ['tanh', -30, 30],
  ['tanh', -1e-3, 1e-3],
  ['asin', -0.999, 0.999],
  ['log', 1e-9, 1e3],
  ['exp', -3, 3],
])("agrees with the engine's %s from %d to %d", (name, low, high) => {
  const random = new RandomStream('columns', name);
  const xs = Float64Array.from({ length: 5000 }, () => random.uniform(low, high));
  const ys = xs.slice();

  FUNCTIONS[name](ys);

  expect(Math.max(...ys.map((y, row) => Math.abs(y - Math[name](xs[row]))))).toBeLessThan(2e-14);
});

it('gives the angle of a point in each quarter', () => {
  for (const angle of [-3, -2, -0.5, 0, 1, 2.5])
    expect(angleOf(2 * Math.cos(angle), 2 * Math.sin(angle))).toBeCloseTo(angle, 12);
});
