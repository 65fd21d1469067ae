import { canonicalJson } from '@heldout/ledger';
import {
  isRow,
  listOf,
  type ResultFormat,
  type Row,
  rowOf,
  SHOWN,
  statedAbsence,
  textOf,
} from '../result-table';

/** Its `failureReason` for what is no failed assertion. */
const ANOTHER_ERROR = 2;
const LABEL_LENGTH = 60;

const isOwn = (row: unknown): row is Row =>
  isRow(row) && 'success' in row && 'prompt' in row && ('testCase' in row || 'vars' in row);

/** What `promptfoo eval -o` writes, as JSON or JSON Lines. A row is one test, of one prompt, on one provider. */
export const promptfoo: ResultFormat = {
  name: 'promptfoo',
  async read(file) {
    const outer = file.document()?.['results'];
    const given =
      outer === undefined ? (await file.table()).rows : listOf(isRow(outer) ? outer['results'] : outer);
    if (given.length === 0 || !given.every(isOwn)) return undefined;
    // The first column of its table is the base, and its rows come in no order.
    const results = given.toSorted((a, b) => Number(a['promptIdx'] ?? 0) - Number(b['promptIdx'] ?? 0));
    const sideOf = sideNamer(results);
    const namedScores = new Set(results.flatMap((result) => Object.keys(rowOf(result['namedScores']))));
    const cached = results.filter((result) => rowOf(result['response'])['cached'] === true).length;
    return {
      rows: results.map((result) => ({ ...rowFor(result), side: sideOf(result) })),
      id: 'test',
      label: 'label',
      side: 'side',
      hasOrderedSides: true,
      metrics: [...new Set(['score', 'success', ...namedScores, 'cost', 'latencyMs'])],
      usualMetric: 'score',
      absenceOf: statedAbsence,
      notes: cached > 0 ? [`${cached} of its ${results.length} answers came from promptfoo's cache.`] : [],
    };
  },
};

/** A test is known by its content. Its `id` is the row's, and its `testIdx` changes with the order and with each repeat. */
function rowFor(result: Row): Row {
  const testCase = rowOf(result['testCase']);
  const vars = Object.fromEntries(
    Object.entries(rowOf(testCase['vars'] ?? result['vars'])).filter(([name]) => !name.startsWith('__')),
  );
  const description = textOf(testCase['description']);
  const hasVars = Object.keys(vars).length > 0;
  return {
    ...rowOf(result['namedScores']),
    score: result['score'],
    success: result['success'],
    cost: result['cost'],
    latencyMs: result['latencyMs'],
    test: canonicalJson([hasVars ? vars : description, testCase['assert'] ?? null]),
    label: description || JSON.stringify(vars).slice(0, LABEL_LENGTH),
    description,
    testIdx: result['testIdx'],
    vars,
    metadata: testCase['metadata'],
    [SHOWN]: { ...vars, output: rowOf(result['response'])['output'], error: result['error'] },
    absence: isErrored(result) ? 'errored' : undefined,
  };
}

/** `error` is set when an assertion merely fails, too. In a file with no reasons, such a row has been graded. */
function isErrored({ failureReason, error, gradingResult }: Row): boolean {
  return failureReason === ANOTHER_ERROR || (!failureReason && Boolean(error) && !gradingResult);
}

/** Names a side by whatever differs between the sides. */
function sideNamer(results: Row[]): (result: Row) => string {
  const providerOf = ({ provider }: Row) => textOf(rowOf(provider)['label']) || textOf(rowOf(provider)['id']);
  const promptOf = ({ prompt, promptId }: Row) =>
    textOf(rowOf(prompt)['label']) || textOf(rowOf(prompt)['display']) || textOf(promptId);
  const keyOf = (result: Row) => JSON.stringify([result['promptIdx'], providerOf(result), promptOf(result)]);
  const sides = [...new Map(results.map((result) => [keyOf(result), result])).values()];
  const differing = [providerOf, promptOf].filter((partOf) => new Set(sides.map(partOf)).size > 1);
  const names = sides.map((side) =>
    differing.map((partOf) => partOf(side).replace(/\s+/g, ' ').slice(0, LABEL_LENGTH)).join(', '),
  );
  const areDistinct = new Set(names).size === names.length;
  const byKey = new Map(
    sides.map((side, index) => [
      keyOf(side),
      areDistinct ? names[index]! : `${names[index]!} #${index + 1}`.trim(),
    ]),
  );
  return (result) => byKey.get(keyOf(result))!;
}
