import { RandomStream } from '@heldout/scoring';
import { evaluate, tableOf } from '../formula/evaluate';
import { parseFormula } from '../formula/parse';
import { problemOf } from './candidate';
import { predict } from './forward';
import { MOVES } from './moves';
import { Search } from './search';
import { freeValuesIn } from './shape';
import { toDigits, write } from './write';

const NAMES = ['x', 'y', 'z'];

function searchFor(law, { low = 1, high = 4, steps = 1500, spoil = (value) => value } = {}) {
  const random = new RandomStream('search', law);
  const table = tableOf(
    Object.fromEntries(
      NAMES.map((name) => [name, Array.from({ length: 60 }, () => random.uniform(low, high))]),
    ),
  );
  const target = evaluate(parseFormula(law, NAMES), table).map(spoil);
  const search = new Search(
    { inputs: [...table.columns.values()], target },
    { random, price: 1, families: Object.keys(MOVES), isRobust: true },
  );
  for (let step = 0; step < steps && !search.isExact; step++) {
    search.step();
    if (step % 20 === 19 && step < 100) search.reweigh(undefined, 3);
  }
  const textOf = (sum, digits) =>
    write(sum, { spellings: NAMES, sample: search.sample, number: toDigits(digits) });
  return { search, table, textOf };
}

it.each([
  ['2.5*x^1.37/y^2', {}],
  ['3*x*exp(-0.7*y)', {}],
  ['2*x*sin(3.1*y)', {}],
  ['1.5*x*y^2', { low: -3, high: 3 }],
])('finds %s, and leaves out what does nothing', (law, terms) => {
  const { search, textOf } = searchFor(law, terms);

  expect(textOf(search.archive.best.sum, 6)).toBe(law);
});

it('is not led astray by one wild row', () => {
  const { search, textOf } = searchFor('2*x/y', {
    steps: 100,
    spoil: (value, row) => (row === 7 ? 10 * value : value),
  });

  expect(textOf(search.archive.best.sum, 3)).toBe('2*x/y');
});

describe('every formula that a search keeps', () => {
  const { search, table, textOf } = searchFor('sqrt(x + sin(2*y*z)^2)*tanh(y/z) + log(x + z)', {
    steps: 150,
  });
  const { sample, archive } = search;

  it('is written as text that has its values', () => {
    expect(archive.all.length).toBeGreaterThan(30);
    for (const { sum } of archive.all) {
      const values = predict(sum, sample);
      const written = evaluate(parseFormula(textOf(sum, 17), NAMES), table);
      expect(
        Math.max(...written.map((value, row) => Math.abs(value / sample.units.target - values[row]))),
      ).toBeLessThan(1e-5);
    }
  });

  it('has the slopes that nudging its values gives', () => {
    const misses = archive.all.flatMap(({ sum }) => {
      const values = freeValuesIn(sum).map(({ value }) => value);
      const problem = problemOf(sum, sample);
      problem.residualsAt(values);
      return problem
        .slopes()
        .map((slope) => slope[0])
        .map((slope, index) => {
          const [low, high] = [-1e-7, 1e-7].map(
            (nudge) => problem.residualsAt(values.with(index, values[index] + nudge))[0],
          );
          problem.residualsAt(values);
          return Math.abs((high - low) / 2e-7 - slope) / (1 + Math.abs(slope));
        });
    });

    expect(Math.max(...misses)).toBeLessThan(1e-3);
  });
});
