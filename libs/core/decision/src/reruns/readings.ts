import { type EvidenceCase, type Faults, isContender, type SideResult } from '@heldout/contracts';

export const hasReruns = ({ sides }: EvidenceCase): boolean =>
  Object.values(sides).some(({ reruns }) => reruns);

/** The contender scores worst wherever it had to be run again. No crash can gain it anything here. */
export const strictly = (evidenceCase: EvidenceCase): EvidenceCase =>
  withoutRerunsOf(isContender, evidenceCase);

/** Every side does. Faults that strike all alike cancel here, and those of the contender's own making do not. */
export const evenly = (evidenceCase: EvidenceCase): EvidenceCase => withoutRerunsOf(() => true, evidenceCase);

/** The evidence as its receipt reads it. */
export function asCounted(evidence: EvidenceCase[], faults: Faults | undefined): EvidenceCase[] {
  return faults?.rerunsCount === false ? evidence.map(strictly) : evidence;
}

function withoutRerunsOf(isMeant: (side: string) => boolean, evidenceCase: EvidenceCase): EvidenceCase {
  if (!hasReruns(evidenceCase)) return evidenceCase;
  return withEachResult(evidenceCase, (result, side) =>
    isMeant(side) ? (result.withoutReruns ?? result) : result,
  );
}

/** In the whole case, and in its part of each slice. */
export function withEachResult(
  evidenceCase: EvidenceCase,
  change: (result: SideResult, side: string) => SideResult,
): EvidenceCase {
  const { sides, bySlice } = evidenceCase;
  const changed = (results: EvidenceCase['sides']) => mapValues(results, change);
  return { ...evidenceCase, sides: changed(sides), ...(bySlice && { bySlice: mapValues(bySlice, changed) }) };
}

export const mapValues = <T>(
  record: Record<string, T>,
  change: (value: T, key: string) => T,
): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
