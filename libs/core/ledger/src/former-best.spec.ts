import { FormerBest } from './former-best';

const CORRECT = { name: 'correct', direction: 'max' };
const COST = { name: 'cost', direction: 'min' };

/** `scores` gives each strategy's mean in `correct`. */
function win(best, champion, challenger, gained, scores, feedback = 'full') {
  const sides = {
    champion,
    challenger,
    ...best.termsFor(gained === COST ? ['correct'] : [], challenger).sides,
  };
  const means = Object.fromEntries(
    Object.entries(sides).map(([side, id]) => [side, { correct: scores[id], cost: 0 }]),
  );
  best.crown(challenger, {
    registration: {
      sides,
      metrics: gained === COST ? [COST, CORRECT] : [CORRECT, COST],
      policy: { feedback },
    },
    means,
  });
}

function begun() {
  const best = new FormerBest();
  best.crown('a');
  return [best, () => Object.values(best.termsFor(['correct'], 'next').sides)];
}

it('remembers the best champion through cheaper ones, until a later one is better', () => {
  const [best, guarded] = begun();
  const scores = { a: 0.9, b: 0.89, c: 0.885, d: 0.95 };

  expect(guarded()).toEqual([]);
  win(best, 'a', 'b', COST, scores);
  win(best, 'b', 'c', COST, scores);
  expect(guarded()).toEqual(['a']);
  win(best, 'c', 'd', COST, scores);
  expect(guarded()).toEqual([]);
});

it('keeps every candidate where scores are hidden, since a choice among them would tell their order', () => {
  const [best, guarded] = begun();

  win(best, 'a', 'b', COST, { a: 0.5, b: 0.9 }, 'verdict');
  win(best, 'b', 'c', COST, { a: 0.5, b: 0.9, c: 0.9 }, 'verdict');

  expect(guarded()).toEqual(['a', 'b']);
});

it('forgets the champions that a rollback undid', () => {
  const [best, guarded] = begun();
  win(best, 'a', 'b', CORRECT, { a: 0.5, b: 0.9 });
  win(best, 'b', 'c', COST, { b: 0.9, c: 0.89 });

  best.crown('a');

  expect(guarded()).toEqual([]);
});
