import { RandomStream } from '@heldout/scoring';
import { apply, type Column, nearestTurn } from '../numeric/columns';
import { type Minimum, minimise, type Problem } from '../numeric/least-squares';
import { evaluate, type Table } from './evaluate';
import { tokensOf } from './tokens';
import type { Formula } from './tree';

const STARTS = 6;
const PATIENCE = { steps: 60, tolerance: 1e-7 };
const NUDGE = 1e-7;

export interface Observations {
  table: Table;
  target: Column;
  /** Each residual is multiplied by its own. */
  weights?: Column;
  /** The target is an angle, and values that differ by this are the same. */
  turn?: number;
}

export interface Fitted {
  constants: number[];
  /** Predicted less observed, and weighted. */
  residuals: Column;
  /** Parts of the formula, times the rows that they were worked out on. */
  work: number;
}

/** Least squares, from several starts that depend on nothing but the formula, until `mostWork` is spent. */
export function fitFormula(formula: Formula, seen: Observations, mostWork = Infinity): Fitted {
  const cost = formula.parts.length * seen.table.rows;
  let work = 0;
  let last: { values: number[]; residuals: Column };
  const problem: Problem = {
    residualsAt(values) {
      work += cost;
      last = { values, residuals: residualsOf(evaluate(formula, seen.table, values), seen) };
      return last.residuals;
    },
    slopes() {
      const { values, residuals } = last;
      // Flat slopes end the fit where it stands.
      if (work > mostWork) return values.map(() => new Float64Array(residuals.length));
      return values.map((value, index) => {
        const nudge = NUDGE * (Math.abs(value) || 1);
        return problem
          .residualsAt(values.with(index, value + nudge))
          .map((moved, row) => (moved - residuals[row]!) / nudge);
      });
    },
  };

  const random = new RandomStream('formula', 'starts');
  const guess = (attempt: number) =>
    attempt === 0 ? 1 : random.pick([1, 1, -1]) * apply('exp', random.uniform(-2, 1.5));
  const attempts = formula.constants.every(({ start }) => start !== undefined) ? 1 : STARTS;
  let best: Minimum | undefined;
  for (let attempt = 0; attempt < attempts && (attempt === 0 || work < mostWork); attempt++) {
    const found = minimise(
      problem,
      formula.constants.map(({ start }) => start ?? guess(attempt)),
      PATIENCE,
    );
    if (!best || found.loss < best.loss) best = found;
  }
  return { constants: best!.values, residuals: problem.residualsAt(best!.values), work };
}

export function residualsOf(
  predicted: Column,
  { target, weights, turn }: Omit<Observations, 'table'>,
): Column {
  return predicted.map((value, row) => {
    const miss = value - target[row]!;
    return (turn === undefined ? miss : nearestTurn(miss, turn)) * (weights?.[row] ?? 1);
  });
}

/** The formula's text with numbers for its constants. */
export function withConstants({ text, constants }: Formula, values: readonly number[], digits = 17): string {
  let written = text;
  for (const { kind, text: name, at } of tokensOf(text).reverse()) {
    const index =
      kind === 'name' && text[at] !== '`' ? constants.findIndex((each) => each.name === name) : -1;
    if (index < 0 || /^\s*~/.test(text.slice(at + name.length))) continue;
    const value = Number(values[index]!.toPrecision(digits));
    written =
      written.slice(0, at) + (value < 0 ? `(${value})` : String(value)) + written.slice(at + name.length);
  }
  return written.replace(/c\d+\s*~[^;]*;\s*/g, '');
}
