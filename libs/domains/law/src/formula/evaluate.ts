import { type Column, FUNCTIONS, wholePower } from '../numeric/columns';
import type { Formula, Operator, Part } from './tree';

/** Columns of one length, by name. */
export interface Table {
  rows: number;
  columns: ReadonlyMap<string, Column>;
}

const MOST_WHOLE_POWER = 64;
const SETTLED_WITHIN = 1e-9;

const each = (combine: (left: number, right: number) => number) => (lefts: Column, rights: Column) =>
  lefts.map((left, row) => combine(left, rights[row]!));

const OPERATIONS: Record<Operator, (lefts: Column, rights: Column) => Column> = {
  '+': each((left, right) => left + right),
  '-': each((left, right) => left - right),
  '*': each((left, right) => left * right),
  '/': each((left, right) => left / right),
  '^': powers,
  wrap: each((angle, turn) => angle - turn * Math.floor(angle / turn)),
  settled: each((last, before) =>
    Math.abs(last - before) <= SETTLED_WITHIN * (1 + Math.abs(last)) ? last : NaN,
  ),
};

/** NaN wherever it has no value. */
export function evaluate(
  { parts }: Formula,
  { rows, columns }: Table,
  constants: readonly number[] = [],
): Column {
  const known = new Map<Part, Column>();
  const valueOf = (part: Part): Column => {
    if (part.kind === 'variable') return columns.get(part.name)!;
    if (part.kind === 'operation')
      return OPERATIONS[part.operator](known.get(part.left)!, known.get(part.right)!);
    if (part.kind !== 'call')
      return new Float64Array(rows).fill(part.kind === 'number' ? part.value : constants[part.index]!);
    const column = known.get(part.of)!.slice();
    FUNCTIONS[part.name](column);
    return column;
  };
  for (const part of parts) known.set(part, valueOf(part));
  return known.get(parts.at(-1)!)!;
}

function powers(bases: Column, exponents: Column): Column {
  const isWhole = (exponent: number) => Number.isInteger(exponent) && Math.abs(exponent) <= MOST_WHOLE_POWER;
  const result = bases.slice();
  if (!exponents.every(isWhole)) {
    FUNCTIONS.log(result);
    for (let row = 0; row < result.length; row++) result[row]! *= exponents[row]!;
    FUNCTIONS.exp(result);
  }
  for (let row = 0; row < result.length; row++)
    if (isWhole(exponents[row]!)) result[row] = wholePower(bases[row]!, exponents[row]!);
  return result;
}

export const rowsOf = ({ columns }: Table, rows: readonly number[]): Table => ({
  rows: rows.length,
  columns: new Map(
    [...columns].map(([name, column]) => [name, Float64Array.from(rows, (row) => column[row]!)]),
  ),
});

export const tableOf = (columns: Record<string, ArrayLike<number>>): Table => ({
  rows: Object.values(columns)[0]?.length ?? 0,
  columns: new Map(Object.entries(columns).map(([name, values]) => [name, Float64Array.from(values)])),
});
