import fc from 'fast-check';
import { planShards } from './shard-plan';

const sizing = {
  plannedCases: 0,
  countedCases: 0,
  isPaid: false,
  maxCases: 1_000_000,
  sides: 1,
  msPerCase: 1,
  timedCases: 10_000,
  mayStopEarly: false,
};

it('hands out consecutive cases, within the window and the run', () => {
  const sizings = fc.record({
    plannedCases: fc.nat(5000),
    countedCases: fc.nat(5000),
    isPaid: fc.boolean(),
    maxCases: fc.integer({ min: 5001, max: 20_000 }),
    sides: fc.integer({ min: 1, max: 256 }),
    msPerCase: fc.double({ min: 0, max: 1e6, noNaN: true }),
    timedCases: fc.oneof(fc.constant(0), fc.nat(5000)),
    mayStopEarly: fc.boolean(),
  });
  const property = fc.property(
    sizings,
    fc.integer({ min: 1, max: 50 }),
    fc.nat(60),
    (run, window, inFlight) => {
      const shards = planShards(run, window, inFlight);

      let next = run.plannedCases;
      for (const { firstCase, cases } of shards) {
        expect([firstCase, cases >= 1, Number.isInteger(cases)]).toEqual([next, true, true]);
        next += cases;
      }
      expect(next).toBeLessThanOrEqual(run.maxCases);
      if (next < run.maxCases) expect(shards).toHaveLength(Math.max(0, window - inFlight));
    },
  );

  fc.assert(property, { seed: 3 });
});

it.each([
  ['a second of work in a long sweep', {}, 1000],
  ['less as the sweep nears its end', { maxCases: 2000 }, 750],
  ['a tenth of a second in a trial', { mayStopEarly: true }, 100],
  [
    'a tenth of its count, over its window, in a longer trial',
    { mayStopEarly: true, countedCases: 8000 },
    200,
  ],
  ['half a second at most in a trial', { mayStopEarly: true, countedCases: 90_000 }, 500],
  ['one case at first in a paid trial', { mayStopEarly: true, isPaid: true, msPerCase: 60 }, 1],
  [
    'no more than is quick to save in a paid trial',
    { mayStopEarly: true, isPaid: true, countedCases: 90_000 },
    128,
  ],
  ['one case when cases are slow', { msPerCase: 60_000 }, 1],
  ['few cases until one has been timed', { msPerCase: 0.001, timedCases: 0 }, 500],
  ['few cases after ten quick ones in a sweep', { msPerCase: 0.06, timedCases: 10 }, 40],
  ['few cases after ten quick ones in a trial', { msPerCase: 0.06, timedCases: 10, mayStopEarly: true }, 40],
  ['whole batches after a few quick cases', { msPerCase: 0.06, timedCases: 10, casesABatch: 32 }, 64],
])('puts %s into a shard', (_, changes, cases) => {
  expect(planShards({ ...sizing, ...changes }, 4, 3)).toEqual([{ firstCase: 0, cases }]);
});

it.each([
  [15, 1000],
  [60, 3000],
  [400, 10_000],
])('stretches the shards of a sweep on %i slots to %i ms', (slots, ms) => {
  const window = 1.5 * slots;
  const long = { ...sizing, maxCases: 1e7 };

  expect(planShards(long, window, window - 1)).toEqual([{ firstCase: 0, cases: ms }]);
});
