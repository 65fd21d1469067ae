import { UNBOUNDED } from '@heldout/contracts';
import { ExternalConfig } from './config';
import { measuresOf, metricsOf } from './measures';
import { readScores } from './read-scores';

const parse = (metrics, more) => ExternalConfig.safeParse({ evaluator: 'grader', metrics, ...more });
const LATENCY = { name: 'ms', direction: 'min' };

it('leaves a metric with no max uncapped, until the gate has recorded a cap', () => {
  const caps = { champion: 'a'.repeat(64), cases: 100, metrics: { ms: { min: 0, max: 900 } } };

  expect(metricsOf(parse([LATENCY]).data)).toMatchObject([{ max: UNBOUNDED, autoCap: true }]);
  expect(readScores({ ms: 5000 }, measuresOf(parse([LATENCY], { caps }).data))).toEqual({
    scores: { ms: 900 },
    uncapped: { ms: 5000 },
  });
});

it('makes a pass or a fail of a value and a target', () => {
  const config = parse([
    { name: 'quick', of: 'ms', within: 500 },
    { ...LATENCY, within: 100 },
  ]).data;

  expect(metricsOf(config)).toMatchObject(Array(2).fill({ direction: 'max', min: 0, max: 1 }));
  expect([100, 500, 501].map((ms) => readScores({ ms }, measuresOf(config)).scores)).toEqual([
    { quick: 1, ms: 1 },
    { quick: 1, ms: 0 },
    { quick: 0, ms: 0 },
  ]);
});

it.each(['f1', 'macro_f1', 'F1-score', 'roc_auc', 'AUROC'])(
  'answers a request for %s with the reason and what to do',
  (name) => {
    expect(parse([{ name, direction: 'max' }]).error.issues[0].message).toMatch(
      /not means over cases.*balanceField.*Brier/,
    );
    expect(parse([{ name, direction: 'max', min: 0, max: 1 }]).success).toBe(true);
  },
);

it.each([
  [undefined, {}, 'metrics'],
  [[{ name: 'ms' }], {}, 'direction'],
  [[{ ...LATENCY, max: 5 }], {}, 'min'],
  [[{ name: 'rate', direction: 'max', within: 50 }], {}, 'direction'],
  [[LATENCY], { balanceField: 'label' }, 'balanceField'],
  [[LATENCY], { cases: 'a', balanceField: 'label', sliceField: 'topic' }, 'sliceField'],
  [[LATENCY], { deterministic: true, repeats: 2 }, 'repeats'],
])('refuses %j with %j', (metrics, more, field) => {
  expect(parse(metrics, more).error.issues[0].path.at(-1)).toBe(field);
});
