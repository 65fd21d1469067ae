import {
  type Column,
  copyOf,
  type Data,
  dot,
  evaluate,
  EXACT,
  fitted,
  isConstant,
  likeliestWeights,
  parseFormula,
  predict,
  pruned,
  residualsOf,
  Sample,
  scoreOf,
  type Sum,
  THOROUGHLY,
  toDigits,
  unitsOf,
  withWildRowsTamed,
  write,
} from '@heldout/law';

/** A fit on more rows than this would add time and no digits that matter. */
const MOST_FITTED_ROWS = 5000;
/** A law must leave less than this share of a constant's squared misses, on rows that the search never saw. */
const MOST_LEFT = 0.8;
const NO_STEPS = { steps: 0, tolerance: 0 };

export interface Sized {
  size: number;
  formula: string;
  /** The root mean square of its misses on the held-out rows, before those were used. Null if it has no value on one. */
  heldOutError: number | null;
  isChosen: boolean;
}

export interface Choice {
  formulas: Sized[];
  /** Fitted again on every row. */
  formula: string;
  isLaw: boolean;
}

/** `all` has the rows that were searched first, and the held-out ones after them. */
export function choose(sums: Sum[], names: string[], all: Data, searched: Data): Choice {
  const units = unitsOf(searched);
  const seen = new Sample(searched, units, MOST_FITTED_ROWS);
  const heldOut = new Sample(rowsFrom(all, searched.target.length), units, MOST_FITTED_ROWS);
  const both = new Sample(joined(searched, rowsFrom(all, searched.target.length)), units);
  const judged = (sum: Sum) => fitted(copyOf(sum), both, NO_STEPS);
  const bestOf = (some: Sum[]) =>
    some.map(judged).reduce((best, each) => (scoreOf(each, 1) < scoreOf(best, 1) ? each : best));

  // Each island learnt its own weights, so all are fitted again under those of the best.
  const { sum: leader } = bestOf(sums);
  for (const sample of [seen, heldOut, both]) weighBy(leader, sample);
  const bySize = new Map<number, ReturnType<typeof fitted>>();
  for (const sum of sums) {
    const candidate = fitted(copyOf(sum), seen, THOROUGHLY);
    for (const each of [candidate, pruned(candidate, seen, 1)])
      if (each.error < (bySize.get(each.size)?.error ?? Infinity)) bySize.set(each.size, each);
  }
  let least = Infinity;
  const front = [...bySize.values()]
    .sort((a, b) => a.size - b.size)
    .filter(({ error }) => error < least && (least = error));

  const best = bestOf(front.map(({ sum }) => sum));
  const left = (sum: Sum) => squaredMisses(sum, heldOut, heldOut.weights);
  const isLaw =
    best.error <= EXACT || (!best.sum.every(isConstant) && left(best.sum) < MOST_LEFT * left(front[0]!.sum));
  const chosen = isLaw ? best : judged(front[0]!.sum);
  return {
    formulas: front.map(({ sum, size }) => {
      const error = units.target * Math.sqrt(squaredMisses(sum, heldOut) / heldOut.rows);
      return {
        size,
        formula: shortest(sum, names, seen),
        heldOutError: Number.isFinite(error) ? error : null,
        isChosen: size === chosen.size,
      };
    }),
    formula: shortest(pruned(fitted(chosen.sum, both, THOROUGHLY), both, 1).sum, names, both),
    isLaw,
  };
}

function weighBy(sum: Sum, sample: Sample): void {
  const predicted = predict(sum, sample).map((value, row) =>
    Number.isFinite(value) ? value : sample.target[row]!,
  );
  sample.weigh(withWildRowsTamed(likeliestWeights(predicted, sample.target), predicted, sample.target));
}

function squaredMisses(sum: Sum, sample: Sample, weights?: Column): number {
  const misses = residualsOf(predict(sum, sample), { target: sample.target, weights });
  return dot(misses, misses);
}

/** With the fewest digits that fit about as well as all of them. */
function shortest(sum: Sum, names: string[], sample: Sample): string {
  const { units, rows, target, weights } = sample;
  const columns = new Map(
    names.map((name, index) => [name, sample.inputs[index]!.map((x) => x * units.inputs[index]!)]),
  );
  const allowed = squaredMisses(sum, sample, weights) * (1 + 0.3 / rows) + rows * 100 * EXACT;
  for (let digits = 3; ; digits++) {
    const text = write(sum, { names, sample, number: toDigits(digits) });
    const predicted = evaluate(parseFormula(text, names), { rows, columns }).map((y) => y / units.target);
    const misses = residualsOf(predicted, { target, weights });
    if (dot(misses, misses) <= allowed || digits === 17) return text;
  }
}

const rowsFrom = ({ inputs, target }: Data, first: number): Data => ({
  inputs: inputs.map((column) => column.subarray(first)),
  target: target.subarray(first),
});

function joined(first: Data, second: Data): Data {
  const join = (head: Column, tail: Column) =>
    Float64Array.from([...head.subarray(0, MOST_FITTED_ROWS), ...tail.subarray(0, MOST_FITTED_ROWS)]);
  return {
    inputs: first.inputs.map((column, index) => join(column, second.inputs[index]!)),
    target: join(first.target, second.target),
  };
}
