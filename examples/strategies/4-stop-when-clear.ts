// Robust, interleaved rounds with a strong push, which go on only while they can still change the answer.
import type { Lab, Model } from 'heldout';

interface Pair {
  effect: string;
  slopes: number[];
  size: number;
  error: number;
}

export function discover(lab: Lab, { rows = 20, level = 2, mostRounds = 12 }): Model {
  const { trimmedMean, mad } = lab.stats;
  // A few rounds can agree by chance, so their spread is never taken to be below the usual.
  const usualSpread = 0.7 / level / Math.sqrt(rows);
  const effects: Model['effects'] = [];

  for (const cause of lab.variables) {
    let open: Pair[] = lab.variables
      .filter((name) => name !== cause)
      .map((effect) => ({ effect, slopes: [], size: 0, error: Infinity }));

    for (let round = 1; round <= mostRounds && open.length > 0; round++) {
      const { low, high } = lab.intervene({
        variable: cause,
        prediction: Object.fromEntries(open.map(({ effect, size }) => [effect, direction(size)])),
        rows,
        low: -level,
        high: level,
        highFirst: round % 2 === 0,
      });
      for (const { effect, slopes } of open)
        slopes.push((trimmedMean(high[effect]) - trimmedMean(low[effect])) / (2 * level));
      if (round % 4 !== 0) continue;

      for (const pair of open) {
        pair.size = trimmedMean(pair.slopes, 0.25);
        pair.error = Math.max(mad(pair.slopes), usualSpread) / Math.sqrt(round);
      }
      // The more rounds a pair has had, the clearer it must be to earn more.
      open = open.filter(({ size, error }) => Math.abs(size) > (1 + round / 8) * error);
    }
    for (const { effect, size } of open) effects.push({ cause, effect, size });
  }
  return { effects };
}

const direction = (size: number) => (size > 0.15 ? 'up' : size < -0.15 ? 'down' : 'none');
