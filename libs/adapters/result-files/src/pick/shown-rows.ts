import { type ResultTable, type Row, SHOWN } from '../result-table';
import { getterOf, keyOf, wordsOf } from './fields';
import { idGetter } from './repeats';

const SLICE = /(^| )(slice|category|topic|subject|suite|domain|task)$/;

/** What a person would want to read of one side's row. */
export interface ShownRow {
  slice: string | undefined;
  fields: Record<string, string>;
}

export const usualSlice = (fields: string[]): string | undefined =>
  fields.find((field) => SLICE.test(wordsOf(field)));

interface Roles {
  id: string[];
  metric: string;
  slice: string | undefined;
}

/** Looks up a case by its id. Of repeats, it gives the first. */
export function shownRows(
  table: ResultTable,
  { id, metric, slice }: Roles,
): (id: string) => ShownRow | undefined {
  const idOf = idGetter(id);
  const byId = new Map<string | undefined, Row>(table.rows.toReversed().map((row) => [idOf(row), row]));
  const said = [...id, metric, slice, table.side, table.label, 'absence'];
  return (wanted) => {
    const row = byId.get(wanted);
    if (!row) return undefined;
    const entries = row[SHOWN]
      ? Object.entries(row[SHOWN])
      : Object.entries(row).filter(([name]) => !said.includes(name));
    const filled = entries.filter(([, value]) => value !== undefined && value !== null && value !== '');
    return {
      slice: slice === undefined ? undefined : keyOf(getterOf(slice)(row)),
      fields: Object.fromEntries(
        filled.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
      ),
    };
  };
}
