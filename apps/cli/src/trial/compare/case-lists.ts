import { type CompareOptions, type PairedCase, pairedCases } from '@heldout/comparison';
import type { CaseOutcomes, CaseResultWord } from '@heldout/contracts';
import type { Picked, ShownRow } from '@heldout/result-files';
import { CASE_RESULTS, countResults, resultAgainst } from '@heldout/summaries';

/** Of each result. A browser is slow with many more. */
export const MOST_LISTED = 1000;

type Fields = [name: string, text: string][];

export interface ListedCase extends PairedCase {
  result: CaseResultWord;
  slice: string | undefined;
  /** What both sides have alike, which is the case itself. */
  common: Fields;
  /** What differs, on the base and on the new side. */
  outputs: [Fields, Fields];
}

export interface CaseList {
  cases: ListedCase[];
  counts: CaseOutcomes;
  countsBySlice: Map<string, CaseOutcomes>;
}

/** One for each candidate. */
export function caseListsOf({ sides }: Picked, options: CompareOptions): CaseList[] {
  const [base, ...candidates] = sides;
  const onBase = base!.indexRows();
  const lists = pairedCases(
    base!.results,
    candidates.map(({ results }) => results),
    options,
  );
  return lists.map((pairs, index) => {
    const onNew = candidates[index]!.indexRows();
    const all = pairs.map((pair) => listed(pair, onBase(pair.id), onNew(pair.id)));
    const countsBySlice = new Map<string, CaseOutcomes>();
    for (const { slice, result } of all) {
      if (slice === undefined) continue;
      if (!countsBySlice.has(slice)) countsBySlice.set(slice, countResults([]));
      countsBySlice.get(slice)![result] += 1;
    }
    return {
      cases: CASE_RESULTS.flatMap((word) =>
        all.filter(({ result }) => result === word).slice(0, MOST_LISTED),
      ),
      counts: countResults(all.map(({ result }) => result)),
      countsBySlice,
    };
  });
}

function listed(pair: PairedCase, base: ShownRow | undefined, next: ShownRow | undefined): ListedCase {
  const isCommon = ([name, text]: [string, string]) =>
    name !== 'output' && base?.fields[name] === text && next?.fields[name] === text;
  const ownOf = (row: ShownRow | undefined) =>
    Object.entries(row?.fields ?? {}).filter((field) => !isCommon(field));
  return {
    ...pair,
    result: resultAgainst(0, pair.gain, 'max'),
    slice: base?.slice ?? next?.slice,
    common: Object.entries(base?.fields ?? {}).filter(isCommon),
    outputs: [ownOf(base), ownOf(next)],
  };
}
