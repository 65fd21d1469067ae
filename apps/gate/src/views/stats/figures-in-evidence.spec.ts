import { RandomStream } from '@heldout/scoring';
import { figuresInEvidence } from './figures-in-evidence';

const CORRECT = { name: 'correct', direction: 'max', min: 0, max: 1 };

function figuresOf(scores, metric = CORRECT, sliceOf = () => null) {
  const evidence = scores.map((correct, index) => ({
    case: index,
    slice: sliceOf(index),
    sides: { champion: { metrics: { correct: 0 } }, challenger: { metrics: { correct } } },
  }));
  return figuresInEvidence({ pieces: [JSON.stringify(evidence)], metric });
}

it('covers the true score of a side whose trial stopped when it looked best', () => {
  const random = new RandomStream('figures', 'stopping');
  let misses = 0;
  for (let trial = 0; trial < 200; trial++) {
    const scores = [];
    const lead = () =>
      scores.reduce((sum, score) => sum + score - 0.833, 0) / Math.sqrt(0.139 * scores.length);
    while (scores.length < 10 || (scores.length < 150 && lead() < 1.4))
      scores.push(Number(random.uniform() < 0.833));
    const { low, high } = figuresOf(scores).bySide.challenger;
    misses += Number(low > 0.833 || high < 0.833);
  }

  expect(misses).toBeLessThanOrEqual(10);
});

it('narrows with the cases', () => {
  const { bySide, deviation } = figuresOf(Array.from({ length: 4000 }, (_, index) => index % 2));

  expect(bySide.challenger.high - bySide.challenger.low).toBeLessThan(0.06);
  expect(deviation).toBeCloseTo(0.5, 3);
});

it('weighs classes equally where the plan does', () => {
  const scores = Array.from({ length: 100 }, (_, index) => Number(index >= 10));

  const { mean, low, high } = figuresOf(scores, { ...CORRECT, balance: {} }, (index) =>
    index < 10 ? 'rare' : 'usual',
  ).bySide.challenger;

  expect([mean, low < 0.5, high > 0.5, high < 0.9]).toEqual([0.5, true, true, true]);
});
