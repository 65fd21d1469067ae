import { type Column, type Data, rowsOf, type Sum, type Table } from '@heldout/law';
import { RandomStream } from '@heldout/scoring';
import { type Choice, choose } from './choose';
import type { Island } from './island';

const HELD_OUT_SHARE = 0.2;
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
  const order = new RandomStream(seed, 'law/rows').shuffled(
    Array.from({ length: table.rows }, (_, row) => row),
  );
  const { columns } = rowsOf(
    table,
    extremesFirst(
      order,
      inputs.map((name) => table.columns.get(name)!),
    ),
  );
  const heldOutRows = Math.round(HELD_OUT_SHARE * table.rows);
  const dataOf = (rows: number): Data => ({
    inputs: inputs.map((name) => columns.get(name)!.slice(0, rows)),
    target: columns.get(target)!.slice(0, rows),
  });
  const searched = dataOf(table.rows - heldOutRows);
  const solved = new Int32Array(new SharedArrayBuffer(4));
  const islands = Array.from({ length: threads }, (_, index) =>
    run({ data: searched, seed: `${seed}/${index}`, endsAt, solved }),
  );
  return {
    ...choose((await Promise.all(islands)).flat(), inputs, dataOf(table.rows), searched),
    heldOutRows,
  };
}

/** The search must meet any zero or negative input, or it would give that a root or a logarithm. */
function extremesFirst(order: number[], inputs: Column[]): number[] {
  const lowest = inputs.flatMap((column) => {
    const row = column.indexOf(column.reduce((least, x) => Math.min(least, x)));
    return column[row]! > 0 ? [] : [row, column.indexOf(0)].filter((each) => each >= 0);
  });
  return [...new Set([...lowest, ...order])];
}
