import { gainsOf } from './gains';
import { meanRun, pairUp, type Runs } from './pairs';
import { termsOf } from './terms';
import type { CaseResult, CompareOptions } from './types';

export interface PairedCase {
  id: string;
  name: string;
  /** Null where a run of that side has no score. */
  base: number | null;
  new: number | null;
  /** As the test counts it, so a missing score is no help to the new side. */
  gain: number;
}

/** For each candidate, the cases that either it or the base ran, the largest change first. Groups are not joined. */
export function pairedCases(
  base: readonly CaseResult[],
  candidates: readonly (readonly CaseResult[])[],
  options: CompareOptions = {},
): PairedCase[][] {
  const terms = termsOf([base, ...candidates], options);
  return candidates.map((next) => {
    const pairs = pairUp(base, next).filter((pair) => pair.base !== undefined || pair.new !== undefined);
    const gains = gainsOf(
      pairs.map((pair) => ({ ...pair, group: undefined })),
      terms,
    );
    return pairs
      .map((pair, index) => ({
        id: pair.id,
        name: pair.name,
        base: knownMean(pair.base),
        new: knownMean(pair.new),
        gain: gains[index]!.least,
      }))
      .sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain) || (a.name < b.name ? -1 : 1));
  });
}

function knownMean(runs: Runs): number | null {
  const mean = meanRun(runs, NaN);
  return Number.isNaN(mean) ? null : mean;
}
