import { type EvidenceCase, isContender, type Judged, type Preference } from '@heldout/contracts';

/** What a pairwise judge said of the contender. Undefined if there was none. */
export function preferenceIn(evidence: readonly EvidenceCase[]): Preference | undefined {
  const all = evidence
    .flatMap(({ sides }) => Object.entries(sides))
    .flatMap(([side, { judged = [] }]) => (isContender(side) ? judged : []));
  if (all.length === 0) return undefined;
  const countOf = (counts: (judged: Judged) => boolean) => all.filter(counts).length;
  return {
    won: countOf(({ winner, place }) => winner === place),
    lost: countOf(({ winner, place }) => winner !== null && winner !== place),
    tied: countOf(({ winner }) => winner === null),
    firstWon: countOf(({ winner }) => winner === 0),
  };
}
