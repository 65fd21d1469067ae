import { type Field, fieldsOf, printOf, respaced } from './fields';

/** This bounds the memory that a wide row can take. */
export const MOST_COLUMNS = 64;
const SERIAL_NUMBER = /^[a-z]*[-_ ]?\d*$/i;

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
  const isTelling = input.length > 1 || input.some(({ text }) => !SERIAL_NUMBER.test(text));
  return isTelling && input.length < content.length ? printOfFields('content', input) : undefined;
}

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
    ...sentences.slice(0, MOST_COLUMNS).map(({ text }) => printOfSentence(text)),
  ].filter((print) => print !== undefined);
}
