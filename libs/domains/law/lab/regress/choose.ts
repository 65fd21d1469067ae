import {
  type Column,
  copyOf,
  type Data,
  dot,
  evaluate,
  EXACT,
  fitted,
  isConstant,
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
  weighBy,
  write,
} from '@heldout/law';
import { spellingOf, type Variable } from './variables';

/** A law must leave less than this share of a constant's squared misses, on rows that the search never saw. */
const MOST_LEFT = 0.8;
/** Weights follow from the best formula, and that from the weights. */
const ROUNDS = 3;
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
  /** They lie so far from it that they were set aside. */
  wildRows: number;
}

export function choose(
  sums: Sum[],
  variables: Variable[],
  data: Record<'searched' | 'heldOut' | 'both', Data>,
): Choice {
  const units = unitsOf(data.searched);
  const seen = new Sample(data.searched, units);
  const heldOut = new Sample(data.heldOut, units);
  const both = new Sample(data.both, units);
  const judged = (sum: Sum) => fitted(copyOf(sum), both, NO_STEPS);
  const bestOf = (some: Sum[]) =>
    some.map(judged).reduce((best, each) => (scoreOf(each, 1) < scoreOf(best, 1) ? each : best));

  // Each island learnt its own weights, so all are fitted again under those of the best.
  let wild: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    wild = weighBy(round === 0 ? sums[0]! : bestOf(sums).sum, both, true);
    seen.weigh(both.weights.subarray(0, seen.rows));
    heldOut.weigh(both.weights.subarray(seen.rows));
  }
  const isTame = heldOut.target.map((_, row) => Number(!wild.includes(seen.rows + row)));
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
      const error = units.target * Math.sqrt(squaredMisses(sum, heldOut, isTame) / dot(isTame, isTame));
      return {
        size,
        formula: shortest(sum, variables, seen),
        heldOutError: Number.isFinite(error) ? error : null,
        isChosen: size === chosen.size,
      };
    }),
    formula: shortest(pruned(fitted(chosen.sum, both, THOROUGHLY), both, 1).sum, variables, both),
    isLaw,
    wildRows: wild.length,
  };
}

function squaredMisses(sum: Sum, sample: Sample, weights?: Column): number {
  const misses = residualsOf(predict(sum, sample), { target: sample.target, weights });
  return dot(misses, misses);
}

/** With the fewest digits that fit about as well as all of them. */
function shortest(sum: Sum, variables: Variable[], sample: Sample): string {
  const { units, rows, target, weights } = sample;
  const columns = new Map(
    variables.map(({ name, origin }, index) => [
      name,
      sample.inputs[index]!.map((x) => x * units.inputs[index]! + origin),
    ]),
  );
  const allowed = squaredMisses(sum, sample, weights) * (1 + 0.3 / rows) + rows * 100 * EXACT;
  for (let digits = 3; ; digits++) {
    const text = write(sum, { spellings: variables.map(spellingOf), sample, number: toDigits(digits) });
    const predicted = evaluate(parseFormula(text, [...columns.keys()]), { rows, columns }).map(
      (y) => y / units.target,
    );
    const misses = residualsOf(predicted, { target, weights });
    if (dot(misses, misses) <= allowed || digits === 17) return text;
  }
}
