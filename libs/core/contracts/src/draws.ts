import type { Place } from './evidence';

/** What is hashed to give a case's seed. The split is in it, so no practice seed can give a trial's case. */
export const caseSeedText = (runSeed: string, split: string, index: number): string =>
  `heldout/case/${split}/${index}/${runSeed}`;

/**
 * Where the contender's output stands before a pairwise judge. An evaluator is told only a seed's first digits, so
 * neither the strategy nor the judge can know. Repeats take turns.
 */
export const placeOf = (caseSeed: string, repeat: number): Place =>
  (parseInt(caseSeed.at(-1)!, 16) + repeat) % 2 === 0 ? 0 : 1;
