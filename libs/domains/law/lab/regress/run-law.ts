import { caseFileOf, printError, printResult, save } from '@heldout/cli-kit';
import { evaluate, parseFormula, rowsOf, spelt, type Sum, type Table } from '@heldout/law';
import { UsageError } from '@heldout/platform';
import { brief, count, counted, figure, table as textTable } from '@heldout/wording';
import { Piscina } from 'piscina';
import type { Choice } from './choose';
import { fitPage } from './fit-page';
import type { Island } from './island';
import { Cells } from './read-table';
import { regress } from './regress';

const LEAST_ROWS = 5;
const MOST_INPUTS = 30;

export interface LawFlags {
  target: string;
  inputs?: string;
  seconds: number;
  threads: number;
  seed: string;
  predict?: string;
  plot?: string;
  json?: boolean;
}

interface Report extends Choice {
  target: string;
  inputs: string[];
  rows: number;
  heldOutRows: number;
  predictions?: (number | null)[];
  notes: string[];
}

export async function runLaw(path: string, flags: LawFlags): Promise<void> {
  const { target, threads } = flags;
  const cells = await Cells.read(caseFileOf(path, flags));
  const { table, inputs, notes } = usable(cells, flags);
  // Before the search, so that a wrong file costs no wait.
  const unseen = flags.predict === undefined ? undefined : await Cells.read(caseFileOf(flags.predict, {}));
  if (!flags.json) for (const note of notes) printError(`Note: ${note}`);

  const pool = new Piscina<Island, Sum[]>({
    filename: new URL('law-thread.js', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
  });
  const choice = await regress({ ...flags, table, inputs, run: (island) => pool.run(island) }).finally(() =>
    pool.destroy(),
  );
  const formula = parseFormula(choice.formula, inputs);
  const report: Report = { ...choice, target, inputs, rows: table.rows, notes };
  try {
    if (unseen) {
      const columns = new Map(formula.variables.map((name) => [name, unseen.numbers(name)]));
      const predicted = evaluate(formula, { rows: unseen.lines.length, columns });
      report.predictions = Array.from(predicted, (value) => (Number.isFinite(value) ? value : null));
    }
    if (flags.plot !== undefined) await save([fitPage(table, target, formula, choice)], flags.plot, '--plot');
  } finally {
    printResult(flags, report, describe);
  }
}

/** The columns and the rows that hold numbers. */
function usable(cells: Cells, flags: LawFlags): { table: Table; inputs: string[]; notes: string[] } {
  const { target } = flags;
  const notes = [...cells.notes];
  const others = cells.names.filter((name) => name !== target && name !== '');
  const named = flags.inputs?.split(',').map((name) => name.trim());
  if (named?.includes(target)) throw new UsageError('--inputs must not name the target.');
  const numeric = named ?? others.filter((name) => cells.isNumeric(name));
  const columns = new Map([target, ...numeric].map((name) => [name, cells.numbers(name)]));
  const ignored = named ? [] : others.filter((name) => !numeric.includes(name));
  if (ignored.length > 0)
    notes.push(`these columns hold no numbers, and are left out: ${ignored.join(', ')}.`);

  const whole = [...cells.lines.keys()].filter((row) =>
    [...columns.values()].every((column) => !Number.isNaN(column[row])),
  );
  if (whole.length < cells.lines.length)
    notes.push(`an empty cell leaves out ${counted(cells.lines.length - whole.length, 'row')}.`);
  if (whole.length < LEAST_ROWS)
    throw new UsageError(
      `${cells.path} has ${counted(whole.length, 'row')} with a number in every column, and a search needs ${LEAST_ROWS}. --inputs chooses the columns.`,
    );
  const table = rowsOf({ rows: cells.lines.length, columns }, whole);
  const inputs = [...new Set(numeric)].filter((name) =>
    table.columns.get(name)!.some((x, _, column) => x !== column[0]),
  );
  if (inputs.length === 0)
    throw new UsageError(
      `${cells.path} has no column of numbers that varies, other than "${target}".${ignored.length > 0 ? ` These hold text, dates or nested values, so give them as plain numbers: ${ignored.join(', ')}.` : ''}`,
    );
  if (inputs.length > MOST_INPUTS)
    throw new UsageError(
      `A search takes up to ${MOST_INPUTS} columns, and this has ${inputs.length}. Choose some with --inputs.`,
    );
  return { table, inputs, notes };
}

function describe({
  target,
  formula,
  formulas,
  isLaw,
  rows,
  heldOutRows,
  wildRows,
  predictions,
}: Report): string {
  const sizes = formulas.map(({ size, heldOutError, isChosen, formula: text }) => [
    `${size}${isChosen ? ' *' : ''}`,
    heldOutError === null ? 'no value' : brief(heldOutError),
    text,
  ]);
  return [
    textTable(['size', 'held-out error', 'formula'], sizes),
    `Errors are root mean squares on ${count(heldOutRows)} of the ${count(rows)} rows, which the search never saw.`,
    ...(wildRows > 0
      ? [`${counted(wildRows, 'row')} lay far from the formula, and had no part in it or in the errors.`]
      : []),
    '',
    isLaw
      ? 'The chosen one, fitted again on every row:'
      : 'No law was found: no formula predicts the held-out rows clearly better than a constant.',
    `${spelt(target)} = ${formula}`,
    ...(predictions
      ? ['', 'Predictions:', ...predictions.map((value) => (value === null ? 'no value' : figure(value)))]
      : []),
  ].join('\n');
}
