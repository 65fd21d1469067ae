import type { CaseResult } from '@heldout/comparison';
import { UsageError } from '@heldout/platform';
import type { ResultTable } from '../result-table';
import { caseResultsOf } from './case-results';
import { choicesOf, getterOf, sharedFields, spelledAlike } from './fields';
import { findId } from './find-id';
import { findMetric, mayBeBetterLow, metricChoices } from './find-metric';
import { rowsOfMetric } from './long-form';
import { assertSameQuestions, needsGrouping, questionsIn } from './questions';
import { withScopes } from './repeats';
import { assertNoThousands } from './scores';
import { type ShownRow, shownRows, usualSlice } from './shown-rows';
import { pickSides, type SideChoices } from './sides';

export interface Choices extends SideChoices {
  /** A field, or several with commas between them. */
  id?: string;
  metric?: string;
  /** `none` counts each id as a case, whatever it repeats. */
  group?: string;
  /** The field by which a page of the cases can be filtered. */
  slice?: string;
  direction?: 'max' | 'min';
  /** A row's score counts even beside an error. */
  scoreErrors?: boolean;
}

export interface PickedSide {
  name: string;
  format: string;
  results: CaseResult[];
  /** Only a page of the cases needs this index, so it is made when it is asked for. */
  indexRows(): (id: string) => ShownRow | undefined;
}

export interface Picked {
  id: string;
  metric: string;
  group: string | undefined;
  /** The base comes first. */
  sides: PickedSide[];
  /** What was skipped or assumed. */
  notes: string[];
}

/** Finds what the user did not choose where there is no doubt, and otherwise lists the choices. */
export function pickResults(files: ResultTable[], choices: Choices): Picked {
  const sides = spelledAlike(pickSides(files, choices));
  const ofMetric = rowsOfMetric(sides, choices.metric);
  const tables = ofMetric ?? sides;
  const notes = files.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`));
  const all = sharedFields(tables).filter((field) => field !== 'absence' && field !== tables[0]!.side);
  const besides = (...taken: (string | undefined)[]) => all.filter((field) => !taken.includes(field));

  let group = choices.group === 'none' ? undefined : checked('--group', choices.group, all);
  const id =
    chosenId(choices.id, all) ?? withScopes(tables, all, [findId(tables, besides(group, choices.metric))]);
  const others = besides(...id, group);
  const field =
    ofMetric || choices.metric === undefined
      ? findMetric(tables, others)
      : checked(
          '--metric',
          choices.metric,
          others.includes(choices.metric) ? others : metricChoices(tables, others),
        );
  const metric = choices.metric ?? field;
  if (choices.direction === undefined && mayBeBetterLow(metric))
    throw new UsageError(
      `Say whether a lower "${metric}" is better, with --direction min, or a higher, with --direction max.`,
    );
  assertNoThousands(
    metric,
    tables.flatMap(({ rows }) => rows.map(getterOf(field))),
  );

  const questions = questionsIn(tables, all, id);
  if (questions && choices.id === undefined) assertSameQuestions(questions, id);
  if (questions?.mismatched.size)
    notes.push(`Under ${questions.mismatched.size} of the ids, the sides differ in "${questions.field}".`);
  if (questions && choices.group === undefined && needsGrouping(questions)) {
    group = questions.field;
    notes.push(`Cases with the same "${group}" count as one. If they are independent, give --group none.`);
  }

  const fields = { id, metric: field, group, scoreErrors: choices.scoreErrors };
  const slice = checked('--slice', choices.slice, all) ?? usualSlice(besides(id.at(-1), field));
  const results = tables.map((table) => ({
    name: table.name,
    format: table.format,
    results: caseResultsOf(table, fields, (note) => notes.push(note)),
    indexRows: () => shownRows(table, { id, metric: field, slice }),
  }));
  return { id: id.join(), metric, group, sides: results, notes: [...new Set(notes)] };
}

function chosenId(id: string | undefined, fields: string[]): string[] | undefined {
  return (id !== undefined && fields.includes(id) ? [id] : id?.split(','))?.map((field) =>
    checked('--id', field, fields),
  );
}

function checked<Field extends string | undefined>(flag: string, field: Field, choices: string[]): Field {
  if (field === undefined || choices.includes(field)) return field;
  throw new UsageError(`${flag}: not every side has a field "${field}". ${choicesOf(choices)}`);
}
