import type { CaseOutcomes, CaseResultWord, Metric } from '@heldout/contracts';

export const CASE_RESULTS: readonly CaseResultWord[] = ['won', 'lost', 'tied'];

/** Equal means can differ by the rounding of their sums. */
const ROUNDING = 1e-12;

export function resultAgainst(base: number, score: number, direction: Metric['direction']): CaseResultWord {
  if (Math.abs(score - base) <= ROUNDING * Math.abs(base)) return 'tied';
  return score > base === (direction === 'max') ? 'won' : 'lost';
}

export function countResults(results: Iterable<CaseResultWord>): CaseOutcomes {
  const counts = { won: 0, lost: 0, tied: 0 };
  for (const result of results) counts[result] += 1;
  return counts;
}
