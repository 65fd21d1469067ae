export interface Lines {
  cases: number;
  /** Of the first ten. */
  lines: number[];
}

/** What a row is known by in another set. None of it can be turned back into text. */
export interface RowPrints {
  line: number;
  /** The whole row; its group; and the row without its ids where that tells it from others, or else its ids. */
  identities: number[];
  /** Sentences that no other row of its set has. */
  sentences: number[];
  /** Of the row with columns left out. They are looked for in other sets, but are not kept. */
  parts?: number[];
}

const LINES_NAMED = 10;
/** Unrelated sets share a stock sentence now and then. This many mean the same cases, edited or laid out anew. */
const EDITED_SHARE = 0.2;
/** In a small set that share may be chance, so it takes this many rows, or half of them. */
const FEWEST_EDITED = 10;

export const linesOf = (rows: readonly { line: number }[]): Lines => ({
  cases: rows.length,
  lines: rows.slice(0, LINES_NAMED).map(({ line }) => line),
});

/** All that is kept of a set to find its cases in later ones. */
export function sortedPrints(rows: readonly RowPrints[]): Float64Array {
  return Float64Array.from(
    new Set(rows.flatMap(({ identities, sentences }) => [...identities, ...sentences])),
  ).sort();
}

/** The rows that another set has too. */
export function sharedRows(rows: readonly RowPrints[], other: { prints: Float64Array; size: number }): Lines {
  const isKnown = (print: number) => hasPrint(other.prints, print);
  const alike = rows.filter(({ identities, sentences, parts = [] }) =>
    [identities, sentences, parts].some((prints) => prints.some(isKnown)),
  );
  const smaller = Math.min(rows.length, other.size);
  const tooManyForChance = Math.max(EDITED_SHARE * smaller, Math.min(FEWEST_EDITED, smaller / 2));
  if (alike.length >= tooManyForChance) return linesOf(alike);
  return linesOf(alike.filter(({ identities }) => identities.some(isKnown)));
}

export function hasPrint(sorted: Float64Array, print: number): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < print) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === print;
}
