import { addSheet, ScoreSheet, startSweepTally } from '@heldout/scoring';
import fc from 'fast-check';
import { withNextShards } from '../dispatch/next-shards';
import { advance, unbrokenEnd, withResults } from './advance';

const NOW = new Date(0);
const METRICS = [{ name: 'score', direction: 'max', min: 0, max: 1 }];
const scoreOf = (row) => ((row * 7919) % 101) / 101;

const runWith = (changes) => ({
  id: 'run',
  status: 'running',
  sideNames: ['only'],
  strategyIds: ['a'],
  probeStrategyId: null,
  probeCase: null,
  allowance: null,
  repeats: 1,
  firstAttempt: 1,
  passes: 1,
  maxCases: 200,
  tally: JSON.stringify(startSweepTally(1, 1)),
  plannedCases: 0,
  countedCases: 0,
  timedCases: 0,
  evaluations: 0,
  busyMs: 0,
  pacedMs: 0,
  leastBusyMs: null,
  progressedAt: null,
  ...changes,
});
const paceWith = (changes) => ({
  timing: { typicalMs: 10 },
  mayStopEarly: false,
  busySlots: 4,
  allSlots: 4,
  ownersRuns: 1,
  batch: 1,
  ...changes,
});

const counterUpTo = (enough) => ({
  count(before, sheets) {
    const tally = JSON.parse(before.tally);
    for (const { sheet } of sheets) addSheet(tally, sheet);
    return { tally: JSON.stringify(tally), countedCases: tally.cases, hasEnough: tally.cases >= enough };
  },
});

function resultOf({ firstCase, cases, attempt }, msPerCase) {
  const sheet = new ScoreSheet({ cases, sides: 1, metrics: METRICS });
  for (let row = 0; row < cases; row++) sheet.record(row, { score: scoreOf(firstCase + row) });
  return { firstCase, attempt, sheet, busyMs: cases * msPerCase, calls: cases };
}

/** Plays a whole run. Each turn, `pick` says which of the shards in flight report. */
function play(
  made,
  { pace = paceWith(), enough = made.maxCases, msPerCase = 10, pick = (shards) => shards },
) {
  let { run, shards: inFlight } = withNextShards(made, 0, pace, NOW);
  const stored = [];
  let withdrawn = [];
  while (run.status === 'running') {
    const results = pick(inFlight).map((shard) => resultOf(shard, msPerCase));
    stored.push(...results);
    const standing = withResults({ run, inFlight }, results, NOW);
    const end = unbrokenEnd(standing);
    const sheets = stored.filter(({ firstCase }) => firstCase >= run.countedCases && firstCase < end);
    const step = advance(
      standing,
      { sheets: sheets.sort((a, b) => a.firstCase - b.firstCase), end },
      counterUpTo(enough),
      pace,
      NOW,
    );
    ({ run, withdrawn } = step);
    inFlight = [...standing.inFlight, ...step.planned];
  }
  return { run, withdrawn, shards: stored.length };
}

it('comes to the same bits, whatever the size of the shards and the order and batches in which they arrive', () => {
  const inOrder = play(runWith(), {}).run;

  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2000 }), fc.infiniteStream(fc.nat()), (msPerCase, draws) => {
      const pick = (shards) => {
        const sure = draws.next().value % shards.length;
        return shards.filter((_, index) => index === sure || draws.next().value % 3 === 0).reverse();
      };

      expect(play(runWith(), { msPerCase, pick }).run).toMatchObject({
        tally: inOrder.tally,
        status: 'scored',
        evaluations: 200,
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

describe("a trial on an evaluator's calls", () => {
  const trial = (changes) => runWith({ probeStrategyId: 'a', maxCases: 10_000, ...changes });
  const pace = paceWith({
    mayStopEarly: true,
    busySlots: 8,
    timing: { typicalMs: 1000, mostCasesAShard: 128 },
  });
  const oldestFirst = (shards) => shards.slice(0, 1);

  it.each([30, 60, 5000])('has under 15%% of them in flight when it stops, at %i ms a case', (msPerCase) => {
    for (const enough of [100, 400, 3000]) {
      const { run } = play(trial(), { pace, enough, msPerCase, pick: oldestFirst });

      expect((run.plannedCases - enough) / run.plannedCases).toBeLessThan(0.15);
    }
  });

  it('wastes under a second of a grader that is too quick to be calling a model', () => {
    const { run } = play(trial(), { pace, enough: 100, msPerCase: 1, pick: oldestFirst });

    expect(run.plannedCases - 100).toBeLessThan(1000);
  });

  it('puts many quick cases in a shard', () => {
    expect(play(trial(), { pace, msPerCase: 1, pick: oldestFirst }).shards).toBeLessThan(1000);
  });

  it('ends within its allowance', () => {
    const { run } = play(trial({ allowance: 41 }), { pace, msPerCase: 1, pick: oldestFirst });

    expect(run).toMatchObject({ status: 'scored', countedCases: 40, evaluations: 40 });
  });

  it.each([
    [38, 'running', 1],
    [40, 'scored', 0],
  ])('that has made %i of 41, and must try a case again, is %s', (evaluations, status, retries) => {
    const run = trial({ allowance: 41, evaluations, plannedCases: 1 });
    const inFlight = [{ firstCase: 0, cases: 1, faults: 0, queuedAt: null }];

    const step = advance({ run, inFlight }, { sheets: [], end: 0 }, counterUpTo(9), pace, NOW);

    expect([step.run.status, step.waiting.length, step.planned]).toEqual([status, retries, []]);
  });
});

it('gives back nothing for a result that an earlier attempt brought, since the later one is still out', () => {
  const shard = { firstCase: 0, cases: 1, attempt: 2, reserved: 3 };
  const result = resultOf({ ...shard, attempt: 1 }, 1);

  expect(
    withResults({ run: runWith({ evaluations: 6 }), inFlight: [shard] }, [result], NOW).run.evaluations,
  ).toBe(6);
});
