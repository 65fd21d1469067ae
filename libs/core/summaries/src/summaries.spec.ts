import { auditStanding, costOfCancelling, gainEstimate, ranked, resultAgainst, scoreEstimate } from '.';

const CORRECT = { name: 'correct', direction: 'max', min: 0, max: 1 };

function passing(wins, cases) {
  const mean = wins / cases;
  const standardError = cases < 2 ? null : Math.sqrt((mean * (1 - mean)) / (cases - 1));
  return { cases, means: { correct: mean }, standardErrors: { correct: standardError } };
}

function chancesOfWins(cases, rate) {
  const chances = [(1 - rate) ** cases];
  for (let wins = 1; wins <= cases; wins++)
    chances.push((chances.at(-1) * (cases - wins + 1) * rate) / (wins * (1 - rate)));
  return chances;
}

describe("a sweep's interval", () => {
  it.each([1, 2, 5, 10, 20, 50, 150])(
    'covers every pass rate at least 95 times in 100, on %i cases',
    (cases) => {
      for (let rate = 0.01; rate < 0.99; rate += 0.007) {
        const covered = chancesOfWins(cases, rate).filter((_, wins) => {
          const { low, high } = scoreEstimate(passing(wins, cases), CORRECT, false).interval;
          return low <= rate && rate <= high;
        });
        expect(covered.reduce((sum, chance) => sum + chance, 0)).toBeGreaterThanOrEqual(0.95);
      }
    },
  );

  it('is hardly wider than the normal one on many cases', () => {
    const { low, high } = scoreEstimate(passing(1000, 2000), CORRECT, false).interval;

    expect((high - low) / (2 * 1.96 * Math.sqrt(0.25 / 2000))).toBeCloseTo(1, 1);
  });

  it('does not call two strategies equal for agreeing on ten cases', () => {
    const { interval } = gainEstimate(
      { cases: 10, gainOverFirst: { mean: 0, standardError: 0 } },
      CORRECT,
      false,
    );

    expect(interval).toEqual({ low: expect.closeTo(-0.38, 2), high: expect.closeTo(0.38, 2) });
  });

  it('is left out where scores are exact, or have no bounds and no spread', () => {
    expect(scoreEstimate(passing(1, 1), CORRECT, true).interval).toBeNull();
    expect(scoreEstimate(passing(5, 5), { ...CORRECT, max: 1e12 }, false).interval).toBeNull();
  });
});

it('ranks a feasible design above an infeasible one with better scores', () => {
  const metrics = ['heat', 'drag'].map((name) => ({ name, direction: 'min', min: 0, max: 9 }));
  const design = (name, heat, drag, failures = 0) => ({ name, cases: 1, failures, means: { heat, drag } });
  const results = [
    design('broken', 9, 9, 1),
    design('unfit', 1, 1, 1),
    design('poor', 4, 4),
    design('good', 3, 3),
  ];

  const order = ranked({ results }, { metrics, policy: { rule: 'frontier', margin: 0 } });

  expect(order.map(({ name, place }) => `${name} ${place}`)).toEqual([
    'good undominated',
    'poor dominated',
    'unfit infeasible',
    'broken failed',
  ]);
});

it.each([
  [[], 'none'],
  [[['concur', 'chain', 'absent']], 'chain only'],
  [[['concur', 'chain', 'concur']], 'chain only'],
  [
    [
      ['concur', 'chain', 'absent'],
      ['concur', 'verdicts', 'absent'],
    ],
    'concur',
  ],
  [[['concur', 'scores', 'dissent']], 'dissent'],
])('sums up the audits %j as %s', (opinions, standing) => {
  const audits = opinions.map(([outcome, depth, model]) => ({
    body: { computed: { outcome, depth }, model: { outcome: model } },
  }));

  expect(auditStanding(audits)).toBe(standing);
});

it('calls a lower score a win where lower is better, and rounding a tie', () => {
  expect([
    resultAgainst(5, 4, 'min'),
    resultAgainst(5, 4, 'max'),
    resultAgainst(0.3, 0.1 + 0.2, 'max'),
  ]).toEqual(['won', 'lost', 'tied']);
});

it.each([
  ['queued', 'promotion', /spends nothing more/],
  ['running', 'check', /alpha stays spent, as does its wear/],
  ['running', 'replication', /reserve stays used up/],
])('says what cancelling a %s %s on a private set costs', (status, purpose, words) => {
  expect(costOfCancelling({ hasTrial: status === 'running', purpose }, { caseSets: { cases: {} } })).toMatch(
    words,
  );
});
