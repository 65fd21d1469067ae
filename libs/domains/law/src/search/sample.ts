import { mean, median } from '@heldout/scoring';
import { apply, type Column, dot, FUNCTIONS } from '../numeric/columns';
import type { Term } from './shape';

/** Inputs and a target, in their own units. */
export interface Data {
  inputs: Column[];
  target: Column;
}

/** What brings each column near 1, where fits are well conditioned. */
export interface Units {
  inputs: number[];
  logsOfInputs: number[];
  target: number;
  /** Only these inputs can have exponents that are not whole. */
  isPositive: boolean[];
}

export function unitsOf({ inputs, target }: Data): Units {
  const isPositive = inputs.map((column) => column.every((x) => x > 0));
  const typical = (column: Column) => median(column.map(Math.abs)) || mean(column.map(Math.abs)) || 1;
  const sizes = inputs.map((column, index) =>
    isPositive[index] ? apply('exp', mean(logsOf(column))) : typical(column),
  );
  return {
    inputs: sizes,
    logsOfInputs: sizes.map((size) => apply('log', size)),
    target: typical(target),
    isPositive,
  };
}

/** Of the unit of a term's product. */
export const logUnitOf = ({ powers }: Term, { logsOfInputs }: Units): number =>
  powers.reduce((sum, { value }, variable) => sum + value * logsOfInputs[variable]!, 0);

export function logsOf(column: Column): Column {
  const logs = column.map(Math.abs);
  FUNCTIONS.log(logs);
  return logs;
}

/** Rows in those units, with the room to work on them, and a count of the work. */
export class Sample {
  readonly rows: number;
  readonly inputs: Column[];
  readonly logs: Column[];
  readonly target: Column;
  weights!: Column;
  /** Columns that were filled or multiplied, times their rows. */
  work = 0;
  private readonly room: Column[] = [];
  private taken = 0;

  constructor(
    { inputs, target }: Data,
    readonly units: Units,
    rows = target.length,
  ) {
    this.rows = Math.min(rows, target.length);
    this.inputs = inputs.map((column, index) => column.slice(0, rows).map((x) => x / units.inputs[index]!));
    this.logs = this.inputs.map(logsOf);
    this.target = target.slice(0, rows).map((y) => y / units.target);
    this.weigh(this.target.map(() => 1));
  }

  /** They are scaled so that predicting 0 has a mean loss of 1. */
  weigh(weights: Column): void {
    const weighted = weights.map((weight, row) => weight * this.target[row]!);
    const size = Math.sqrt(dot(weighted, weighted) / this.rows) || 1;
    this.weights = weights.map((weight) => weight / size);
  }

  /** It holds anything, and is good until `clear`. */
  take(): Column {
    this.work += this.rows;
    return (this.room[this.taken++] ??= new Float64Array(this.rows));
  }

  clear(): void {
    this.taken = 0;
  }
}
