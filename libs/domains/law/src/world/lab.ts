import { RandomStream } from '@heldout/scoring';
import { evaluate, rowsOf, type Table, tableOf } from '../formula/evaluate';
import { fitFormula, type Observations } from '../formula/fit';
import { parseFormula } from '../formula/parse';
import { type Formula, FormulaError } from '../formula/tree';
import { type Column, FUNCTIONS } from '../numeric/columns';
import { NOISES } from './noise';
import { RANGE, type World } from './world';

export const BUDGET = { rows: 400, work: 10_000_000 } as const;
const MOST_WORK_A_FIT = 1_000_000;

/** The levels at which one row holds variables. An input that is left out is at 1, and an output follows its law. */
export type Setting = Partial<Record<string, number>>;

/** A request that makes no sense in this world, or that the budget cannot pay for. */
export class Refusal extends Error {
  constructor(
    readonly field: string,
    message: string,
    readonly isOverBudget = false,
  ) {
    super(message);
  }
}

/** One strategy's experiments on a world, and what they have cost. */
export class Lab {
  work = 0;
  private readonly settings: Setting[] = [];
  private readonly readings: Record<string, number[]>;
  private readonly noise: RandomStream;

  constructor(readonly world: World) {
    this.readings = Object.fromEntries(world.variables.map((name) => [name, []]));
    this.noise = new RandomStream(world.seed, 'law/noise');
  }

  get rows(): number {
    return this.settings.length;
  }

  check(settings: readonly Setting[]): void {
    const left = BUDGET.rows - this.rows;
    if (settings.length > left)
      throw new Refusal('settings', `This takes ${settings.length} rows, and ${left} are left.`, true);
    for (const [row, setting] of settings.entries())
      for (const [name, level = NaN] of Object.entries(setting)) {
        this.assertAmong(this.world.variables, name, `settings.${row}`);
        if (!(level >= RANGE.low && level <= RANGE.high))
          throw new Refusal(`settings.${row}.${name}`, `${name} must be from ${RANGE.low} to ${RANGE.high}.`);
      }
  }

  /** Reads every variable on each row. The noise is in the readings, and does not pass from one law to the next. */
  run(settings: readonly Setting[]): Record<string, Column> {
    this.check(settings);
    const { variables, mechanisms, slice } = this.world;
    const rows = settings.length;
    const columns = new Map(
      variables.map((name) => [name, Float64Array.from(settings, (setting) => setting[name] ?? 1)]),
    );
    const read = new Map(columns);
    for (const { variable, law } of mechanisms) {
      const isHeld = (row: number) => settings[row]![variable] !== undefined;
      const levels = evaluate(law, { rows, columns }).map((level, row) => settings[row]![variable] ?? level);
      const errors = NOISES[slice](this.noise, rows);
      FUNCTIONS.exp(errors);
      columns.set(variable, levels);
      read.set(
        variable,
        levels.map((level, row) => (isHeld(row) ? level : level * errors[row]!)),
      );
    }
    this.settings.push(...settings);
    for (const [name, column] of read) this.readings[name]!.push(...column);
    return Object.fromEntries(read);
  }

  /** The rows on which the output followed its law, by their places among all the rows. */
  rowsFor(output: string): number[] {
    this.assertAmong(this.world.outputs, output, 'target');
    return [...this.settings.keys()].filter((row) => this.settings[row]![output] === undefined);
  }

  tableFor(output: string): Table {
    return rowsOf(tableOf(this.readings), this.rowsFor(output));
  }

  formulaFor(output: string, text: string, field = 'formula'): Formula {
    const { rows } = this.tableFor(output);
    try {
      const formula = parseFormula(
        text,
        this.world.variables.filter((name) => name !== output),
      );
      if (formula.constants.length > rows)
        throw new FormulaError(
          `it has more free constants than the rows that show ${output}, which are ${rows}`,
        );
      // A discovery's fits run inside the gate, where even one step must be quick.
      if (formula.parts.length * rows * (formula.constants.length + 1) > MOST_WORK_A_FIT)
        throw new FormulaError(
          `its parts, times its constants and ${rows} rows, pass ${MOST_WORK_A_FIT}. Shorten it`,
        );
      return formula;
    } catch (error) {
      throw error instanceof FormulaError
        ? new Refusal(field, `The formula for ${output}: ${error.message}.`)
        : error;
    }
  }

  /** By least squares on the misses, each as a share of its reading. */
  fit(output: string, formula: Formula): { constants: number[]; residuals: Column } {
    const table = this.tableFor(output);
    const target = table.columns.get(output)!;
    const seen: Observations = { table, target, weights: target.map((reading) => 1 / reading) };
    const { work, ...fit } = fitFormula(formula, seen, MOST_WORK_A_FIT);
    this.work += work;
    return fit;
  }

  assertAmong(names: readonly string[], name: string, field: string): void {
    if (!names.includes(name))
      throw new Refusal(field, `${JSON.stringify(name.slice(0, 80))} is none of ${names.join(', ')}.`);
  }
}
