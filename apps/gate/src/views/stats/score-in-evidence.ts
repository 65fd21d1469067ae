import type { Evidence } from '@heldout/contracts';
import { inSlice } from '@heldout/decision';
import { mean, variance } from '@heldout/scoring';

interface Wanted {
  evidencePieces: string[];
  side: string;
  metric: string;
  isBalanced: boolean;
}

export function scoreInEvidence({ evidencePieces, side, metric, isBalanced }: Wanted) {
  const evidence = JSON.parse(evidencePieces.join('')) as Evidence;
  // A change of config may have renamed the metric since.
  const scoresIn = (cases: Evidence) =>
    Float64Array.from(cases.flatMap(({ sides }) => sides[side]?.metrics[metric] ?? []));
  const { length: cases } = scoresIn(evidence);
  if (cases === 0) return null;
  const parts = (isBalanced ? classesIn(evidence) : [evidence]).map(scoresIn);
  const sumOf = (read: (values: Float64Array) => number) =>
    parts.reduce((sum, values) => sum + read(values), 0);
  return {
    mean: sumOf(mean) / parts.length,
    standardError: parts.some(({ length }) => length < 2)
      ? null
      : Math.sqrt(sumOf((values) => variance(values) / values.length)) / parts.length,
    cases,
  };
}

function classesIn(evidence: Evidence): Evidence[] {
  const names = new Set(evidence.flatMap(({ slice, bySlice }) => (bySlice ? Object.keys(bySlice) : [slice])));
  return [...names].map((name) => evidence.flatMap((each) => inSlice(each, name) ?? []));
}
