import { type Column, type Data, type Sum, type Table } from '@heldout/law';
import { RandomStream } from '@heldout/scoring';
import { type Choice, choose } from './choose';
import type { Island } from './island';
import { variablesOf } from './variables';

const HELD_OUT_SHARE = 0.2;
/** A fit on more rows than this would add time and no digits that matter. */
const MOST_FITTED_ROWS = 5000;
/** Of the time, for fitting the islands' formulas again and choosing one. */
const CHOOSING_SHARE = 0.05;

export interface Regression {
  table: Table;
  inputs: string[];
  target: string;
  seconds: number;
  threads: number;
  seed: string;
  /** Runs one search, in a thread or in place. */
  run: (island: Island) => Promise<Sum[]>;
}

export async function regress({
  table,
  inputs,
  target,
  seconds,
  threads,
  seed,
  run,
}: Regression): Promise<Choice & { heldOutRows: number }> {
  const endsAt = Date.now() + 1000 * seconds * (1 - CHOOSING_SHARE);
  const heldOutRows = Math.round(HELD_OUT_SHARE * table.rows);
  const targets = table.columns.get(target)!;
  if (targets.every((y) => y === targets[0])) {
    const formula = String(targets[0]);
    return {
      formula,
      formulas: [{ size: 1, formula, heldOutError: 0, isChosen: true }],
      isLaw: true,
      wildRows: 0,
      heldOutRows,
    };
  }
  const variables = inputs.flatMap((name) => variablesOf(name, table.columns.get(name)!));
  const columns = variables.map(({ name, origin }) => table.columns.get(name)!.map((x) => x - origin));
  const order = extremesFirst(new RandomStream(seed, 'law/rows').shuffled([...targets.keys()]), columns);
  const dataOf = (rows: number[]): Data => {
    const picked = (column: Column) => Float64Array.from(rows, (row) => column[row]!);
    return { inputs: columns.map(picked), target: picked(targets) };
  };
  const searchedRows = order.slice(0, -heldOutRows).slice(0, MOST_FITTED_ROWS);
  const heldOut = order.slice(-heldOutRows).slice(0, MOST_FITTED_ROWS);
  const data = {
    searched: dataOf(searchedRows),
    heldOut: dataOf(heldOut),
    both: dataOf([...searchedRows, ...heldOut]),
  };
  const solved = new Int32Array(new SharedArrayBuffer(4));
  const islands = Array.from({ length: threads }, (_, index) =>
    run({ data: data.searched, seed: `${seed}/${index}`, endsAt, solved }),
  );
  return { ...choose((await Promise.all(islands)).flat(), variables, data), heldOutRows: heldOut.length };
}

/** The search must meet any zero or negative input, or it would give that a root or a logarithm. */
function extremesFirst(order: number[], inputs: Column[]): number[] {
  const lowest = inputs.flatMap((column) => {
    const row = column.indexOf(column.reduce((least, x) => Math.min(least, x)));
    return column[row]! > 0 ? [] : [row, column.indexOf(0)].filter((each) => each >= 0);
  });
  return [...new Set([...lowest, ...order])];
}
