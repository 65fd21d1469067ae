import { columnOf, isFilled, isMostly, isNumber, type Row } from './row';

const COMMON_NAME =
  /^(\w+[ _.-])?(id|idx|index|key|name|question|query|prompt|input|output|answer|response|expected|target|label|text|sentence|context|category|score|date|timestamp)s?([ _.-]?\d+|_\w+)?$/i;
const YEAR = /^(19|20)\d\d$/;
const CODE = /^[\p{L}_/.-]*\d[\p{L}\d_/.-]*$/u;
const LETTER = /^\(?[A-Z]\)?$/;
const DIGIT = /^\d$/;
const LONGEST_NAME = 64;
const UNSPACED_SENTENCE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{10}|[。？！]$/u;

/** A sign that a cell is one more value of its column, and how much it tells. */
interface Sign {
  weight: number;
  shows: (cell: string, column: string[]) => boolean;
}

const alike = (test: (cell: string) => boolean) => (cell: string, column: string[]) =>
  test(cell) && isMostly(column, test);

const isOneOfLetters = alike((cell) => LETTER.test(cell));
const isOneOfDigits = alike((cell) => DIGIT.test(cell));
const isOneOfSentences = alike(isSentence);

const SIGNS_OF_DATA: Sign[] = [
  { weight: 3, shows: isOneOfLetters },
  { weight: 3, shows: alike((cell) => /^(true|false|yes|no)$/i.test(cell)) },
  {
    weight: 2,
    shows: (cell, column) => column.includes(cell) && new Set(column).size <= 1 + column.length / 2,
  },
  { weight: 2, shows: isOneOfSentences },
  { weight: 2, shows: alike((cell) => /^(https?:\/\/\S+|\S+@\S+\.\w+|\{.*\}|\[.*\])$/s.test(cell)) },
  {
    weight: 2,
    shows: (cell, column) => CODE.test(cell) && !isNumber(cell) && isMostly(column, sameShapeAs(cell)),
  },
  // Years name the columns of many a table, and so do 1, 2 and 3.
  { weight: 1, shows: alike((cell) => isNumber(cell) && !YEAR.test(cell)) },
];
const FOR_A_COMMON_NAME = 2;
const MOST_FOR_NAMES = 4;

/** Whether the row that should name the columns is more like the rows below it, as in a file with no header. */
export function looksLikeData(row: Row, below: Row[]): boolean {
  const cells = row.cells.map((cell) => cell.trim());
  if (isNumber(cells.find(isFilled) ?? '')) return true;
  // A header comes again where files were joined.
  const others = below.filter((other) => other.cells.some((cell, at) => cell.trim() !== cells[at]));
  const columns = cells.map((_, at) => columnOf(others, at));
  if (asksOrAnswers(cells, columns)) return true;
  const forData = SIGNS_OF_DATA.filter(({ shows }) => cells.some((cell, at) => shows(cell, columns[at]!)));
  const forNames = cells.map((cell, at) => weightAsName(cell, columns[at]!));
  // A quiz may offer "input" and "output" as choices, but not before its question.
  if (forNames[0] === FOR_A_COMMON_NAME && sum(forNames) >= MOST_FOR_NAMES) return false;
  return sum(forData.map(({ weight }) => weight)) > Math.min(sum(forNames), MOST_FOR_NAMES);
}

/** A question or an answer settles it, since the choices between them may be any words, such as "input" and "label". */
function asksOrAnswers(cells: string[], columns: string[][]): boolean {
  const first = cells.findIndex(isFilled);
  const last = cells.findLastIndex(isFilled);
  if (first < 0) return false;
  // A survey's export names columns by long questions, but starts with a name such as "Timestamp".
  const isSurvey = weightAsName(cells[first]!, columns[first]!) === FOR_A_COMMON_NAME;
  const mayAsk = (cell: string, at: number) => at === first || (cell.length > LONGEST_NAME && !isSurvey);
  if (cells.some((cell, at) => mayAsk(cell, at) && isOneOfSentences(cell, columns[at]!))) return true;

  const answer = cells[last]!;
  // "A, B, C" and "1, 2, 3" name columns.
  const endsSeries = cells[last - 1] === String.fromCharCode(answer.charCodeAt(0) - 1);
  return !endsSeries && [isOneOfLetters, isOneOfDigits].some((shows) => shows(answer, columns[last]!));
}

/** For each cell, how much shows that it names the column below it: 0 if nothing does. */
export function weightsAsNames({ cells }: Row, below: Row[]): number[] {
  return cells.map((cell, at) => weightAsName(cell.trim(), columnOf(below, at)));
}

function weightAsName(cell: string, column: string[]): number {
  if (COMMON_NAME.test(cell) && !column.includes(cell) && !isMostly(column, sameShapeAs(cell)))
    return FOR_A_COMMON_NAME;
  return /^\p{L}/u.test(cell) && column.length > 0 && column.every(isNumber) ? 1 : 0;
}

function isSentence(cell: string): boolean {
  const words = cell.split(/\s+/, 6).length;
  return words >= (/[.?!]$/.test(cell) ? 2 : 6) || UNSPACED_SENTENCE.test(cell);
}

function sameShapeAs(cell: string): (other: string) => boolean {
  const shapeOf = (text: string) => text.replace(/\d+/g, '0');
  return (other) => shapeOf(other) === shapeOf(cell);
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
