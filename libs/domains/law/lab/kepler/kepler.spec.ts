import { RandomStream } from '@heldout/scoring';
import { fitOrbitModels } from './orbit-models';
import { blinded, toldOf } from './puzzle';
import { TESTS } from './tests';

it('fits the five models to the oppositions, with the eight minutes of the equant', () => {
  const fits = fitOrbitModels();

  expect(
    fits.map(({ constants, largest, leftOut }) => [constants.length, largest.toFixed(1), leftOut.toFixed(1)]),
  ).toEqual([
    [2, '691.8', '510.9'],
    [4, '29.0', '23.6'],
    [4, '7.7', '6.8'],
    [5, '2.3', '2.3'],
    [4, '1.9', '1.8'],
  ]);
  expect(fits.at(-1).constants[3]).toBeCloseTo(0.0927, 4);
});

it.each(TESTS)('blinds the names, numbers and order of "$name", anew each time', (test) => {
  const random = new RandomStream('blinding', test.name);
  const labelled = test.ofMars(random);

  const [first, second] = [1, 2].map(() => JSON.stringify(toldOf(blinded(labelled, random))));

  expect(first).not.toMatch(/mars|planet|sun|longitude|distance|days|"turn":360\b/i);
  expect(labelled.rows.flat().filter((value) => value !== 0 && first.includes(String(value)))).toEqual([]);
  expect(second).not.toBe(first);
});
