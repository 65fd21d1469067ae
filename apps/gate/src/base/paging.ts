import { GateError, type Page, type PageQuery } from '@heldout/contracts';

/** Makes a page from `limit + 1` rows: the extra one only shows that more follow. */
export function toPage<Row, Item>(
  rows: Row[],
  { limit }: PageQuery,
  cursorOf: (row: Row) => string | number | bigint,
  view: (row: Row) => Item,
): Page<Item> {
  const shown = rows.slice(0, limit);
  return { items: shown.map(view), next: rows.length > limit ? String(cursorOf(shown.at(-1)!)) : null };
}

export function numericCursor({ cursor }: PageQuery): bigint | undefined {
  if (cursor === undefined || cursor === '') return undefined;
  if (/^\d{1,18}$/.test(cursor)) return BigInt(cursor);
  throw unknownCursor();
}

export const unknownCursor = (): GateError =>
  new GateError('INVALID_FIELD', 'cursor is not one that this list gave, or is from before a restore.', {
    field: 'cursor',
    hint: 'Pass the "next" of the page before, or leave it out.',
  });
