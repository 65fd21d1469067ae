import { Readable } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import { readCases, type ReadOptions } from '@heldout/case-files';
import { decodeText, parsePythonJson, UsageError } from '@heldout/platform';
import { isRow, type Row, type Source } from './result-table';
import { rowsInJson } from './rows-in-json';

/** A file is held whole, and a string can be little longer. */
export const MOST_BYTES = 500 * 1024 * 1024;
const MOST_ROW_BYTES = 64 * 1024 * 1024;

export const tooLarge = (): UsageError =>
  new UsageError(`It holds more than ${MOST_BYTES / 2 ** 20} MiB. Keep only each case's id and scores.`);

/** How to read a table, where its content does not say. */
export type Reading = Pick<ReadOptions, 'columns' | 'header' | 'sheet' | 'encoding'>;

export function sourceOf(stored: Buffer, reading: Reading): Source {
  const bytes = stored[0] === 0x1f && stored[1] === 0x8b ? unpacked(stored) : stored;
  const text = once(() => decodeText(bytes));
  const jsonText = () => (/^\s*[[{]/.test(text() ?? '') ? text() : undefined);
  const jsonLines = once(() => jsonLinesOf(jsonText()));
  const json = once(() => {
    const values = jsonLines()?.rows ?? [parsePythonJson(jsonText() ?? '')];
    return values.length === 1 ? values[0] : undefined;
  });
  return {
    bytes,
    text,
    document: () => [json()].find(isRow),
    // A set of cases may hold no NaN, but Python writes one for a result that has no score. So JSON is read here first.
    table: once(async () => {
      const found = json() === undefined ? jsonLines() : { rows: rowsInJson(json()) };
      return found?.rows
        ? { ...found, rows: found.rows, notes: [] }
        : tableOf(withIndexNamed(text()) ?? bytes, reading);
    }),
  };
}

function unpacked(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : new UsageError('Its gzip is damaged, or was cut short.');
  }
}

function jsonLinesOf(text: string | undefined): { rows: Row[]; lines: number[] } | undefined {
  if (text === undefined) return undefined;
  const rows: Row[] = [];
  const lines: number[] = [];
  let line = 0;
  for (const each of text.split('\n')) {
    line++;
    if (each.length < 2 && each.trim() === '') continue;
    const row = parsePythonJson(each);
    if (!isRow(row)) return undefined;
    rows.push(row);
    lines.push(line);
  }
  return { rows, lines };
}

/** pandas leaves its index without a name. A set drops it, but here it may be the only id. The mark keeps it UTF-8. */
function withIndexNamed(text = ''): Buffer | undefined {
  return /^([,;\t])[^,;\t\r\n].*\r?\n(?!\1)/.test(text) ? Buffer.from(`\uFEFFindex${text}`) : undefined;
}

async function tableOf(bytes: Buffer, reading: Reading): ReturnType<Source['table']> {
  const rows: Row[] = [];
  const lines: number[] = [];
  const notes: string[] = [];
  const options = { ...reading, maxCaseBytes: MOST_ROW_BYTES, onNote: (note: string) => notes.push(note) };
  for await (const { value, line } of readCases(Readable.from([bytes]), options)) {
    rows.push(value);
    lines.push(line);
  }
  return { rows, lines, notes };
}

function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}
