import type { Details, EvidenceCase, KeptRows, SideResult } from '@heldout/contracts';

/** Undefined if none of them had a kept score. */
export function sumOfKept(results: readonly Pick<SideResult, 'kept'>[]): KeptRows | undefined {
  const all = results.flatMap(({ kept }) => kept ?? []);
  const sumOf = (field: keyof KeptRows) => all.reduce((sum, kept) => sum + kept[field], 0);
  return all.length === 0
    ? undefined
    : { reused: sumOf('reused'), rechecked: sumOf('rechecked'), drifted: sumOf('drifted') };
}

export const keptIn = (evidence: readonly EvidenceCase[]): KeptRows | undefined =>
  sumOfKept(evidence.flatMap(({ sides }) => Object.values(sides)));

/**
 * A few checks cannot rule out a small drift, and that is enough to make a useless challenger win. So kept scores may
 * end a trial only in a "no", and only while none has been seen to drift. Nor can they show that the challenger's faults
 * strike the champion too. Otherwise their cases are run after all.
 */
export const mustRunKept = ({ kept, reason }: Pick<Details, 'kept' | 'reason'>, isWin: boolean): boolean =>
  kept !== undefined && kept.reused > 0 && (isWin || kept.drifted > 0 || reason === 'missing-answers');
