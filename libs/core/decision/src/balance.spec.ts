import { balanceOf, DEFAULT_POLICY } from '@heldout/contracts';
import { RandomStream, shuffledPositions } from '@heldout/scoring';
import { currentRule, refereeFor } from './index';

const SIZE = 400;
const slices = { yes: 0.1, no: 0.9 };
const plan = {
  rule: currentRule('sequential'),
  policy: { ...DEFAULT_POLICY, margin: 0, maxCases: SIZE },
  alpha: 0.05,
  metrics: [{ name: 'correct', direction: 'max', min: 0, max: 1, balance: balanceOf({ slices }) }],
  slices,
  caseSet: { size: SIZE },
};

/** Each side is right on exactly that share of each class, at places of its own. */
function promotedShare(champion, challenger, trials) {
  const random = new RandomStream('balance', JSON.stringify([champion, challenger]));
  const referee = refereeFor(plan.rule);
  const shuffled = (size) => [...shuffledPositions(String(random.uniform()), size, size)];
  let promoted = 0;
  for (let trial = 0; trial < trials; trial++) {
    const rows = Object.entries(slices).flatMap(([slice, share]) => {
      const size = share * SIZE;
      const result = (rank, skill) => ({
        status: 'ok',
        metrics: { correct: Number(rank < skill[slice] * size) },
      });
      return shuffled(size).map((other, rank) => ({
        slice,
        sides: { champion: result(rank, champion), challenger: result(other, challenger) },
      }));
    });
    const count = referee.start(plan);
    for (const position of shuffled(SIZE))
      if (!count.outcome) referee.add(plan, count, { ...rows[position], case: count.cases });
    if (count.outcome.verdict === 'promoted') promoted++;
  }
  return promoted / trials;
}

it('promotes a trade of the rare class for the common one no more than alpha allows', () => {
  expect(promotedShare({ yes: 0.8, no: 0.7 }, { yes: 0.6, no: 0.9 }, 600)).toBeLessThan(
    0.05 + 2 * Math.sqrt(0.05 / 600),
  );
});

it('finds a gain in the rare class, though plain accuracy falls', () => {
  expect(promotedShare({ yes: 0.2, no: 1 }, { yes: 0.9, no: 0.9 }, 50)).toBeGreaterThan(0.9);
});
