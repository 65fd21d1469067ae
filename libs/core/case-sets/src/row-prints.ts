import { type Field, fieldsOf, printOf, respaced } from './fields';

/** This bounds the memory that a wide row can take. */
export const MOST_COLUMNS = 64;
const SERIAL_NUMBER = /^[a-z]*[-_ ]?\d*$/i;
/** Every choice among so many short values is tried. Of more, one at a time is left out, up to the second number. */
const MOST_SHORT_VALUES = { toChoose: 4, toLeaveOneOut: 16 };

export const printOfFields = (kind: string, fields: Field[]): number =>
  printOf(`${kind}${fields.map(({ path, text }) => `\0${path}\0${text}`).join('')}`);

export const printOfSentence = (text: string): number => printOf(respaced(text).toLowerCase());

export const shallowestFirst = (one: Field, other: Field): number =>
  one.path.split('.').length - other.path.split('.').length;

/** The row without its ids. */
export const contentOf = (fields: Field[]): Field[] =>
  fields
    .filter(({ kind, text }) => kind !== 'id' && kind !== 'bookkeeping' && text !== '')
    .map((field) => ({ ...field, text: respaced(field.text) }));

/** Its ids, unless they merely number the rows, as every file may do alike. */
export function printOfName(fields: Field[]): number | undefined {
  const ids = fields.filter(({ kind }) => kind === 'id');
  return ids.some(({ text }) => !SERIAL_NUMBER.test(text)) ? printOfFields('name', ids) : undefined;
}

/** The content of a labelled row without its labels, unless that is a mere number too. */
export function printOfInput(content: Field[]): number | undefined {
  const input = content.filter(({ kind }) => kind !== 'label');
  return isTelling(input) && input.length < content.length ? printOfFields('content', input) : undefined;
}

/** What the row's content would have been before columns were added to it, had it held no sentence then. */
export function printsOfParts(content: Field[]): number[] {
  const short = content.filter(({ kind }) => kind === 'other');
  if (short.length > MOST_SHORT_VALUES.toLeaveOneOut) return [];
  const parts =
    short.length > MOST_SHORT_VALUES.toChoose
      ? [short, ...short.map((_, index) => short.toSpliced(index, 1))]
      : short.reduce<Field[][]>(
          (before, field) => [...before, ...before.map((part) => [...part, field])],
          [[]],
        );
  return parts
    .filter((part) => isTelling(part) && !isLoneNumber(part) && part.length < content.length)
    .map((part) => printOfFields('content', part));
}

/** Unrelated rows often have one measure in common. */
const isLoneNumber = (fields: Field[]) => fields.length === 1 && Number.isFinite(Number(fields[0]!.text));

const isTelling = (fields: Field[]) =>
  fields.length > 1 || fields.some(({ text }) => !SERIAL_NUMBER.test(text) || !/\d/.test(text));

/** All that one row may be known by. Only its set's survey can say which of these tell it from the other rows. */
export function possiblePrints(json: string): number[] {
  const fields = fieldsOf(json);
  const content = contentOf(fields);
  const sentences = fields.filter(({ kind }) => kind === 'sentence').sort(shallowestFirst);
  return [
    printOfFields('row', fields),
    printOfFields('content', content),
    printOfInput(content),
    printOfName(fields),
    ...printsOfParts(content),
    ...sentences.slice(0, MOST_COLUMNS).map(({ text }) => printOfSentence(text)),
  ].filter((print) => print !== undefined);
}
