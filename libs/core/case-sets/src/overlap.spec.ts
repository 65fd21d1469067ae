import { hasPrint, possiblePrints, sharedRows, sortedPrints } from '.';
import { question, surveyOf, times } from './testing/surveys';

function shared(rows, others, groupField) {
  const other = surveyOf(others, groupField);
  return sharedRows(surveyOf(rows, groupField).rows, { prints: sortedPrints(other.rows), size: other.size });
}

/** How many rows are found in two sets of 100, of which the second begins with the last `common` of the first. */
const foundOf = (common, earlierAt, laterAt = earlierAt) =>
  shared(
    times(100, (n) => laterAt(n + 100 - common, n)),
    times(100, (n) => earlierAt(n, n)),
  ).cases;

const plain = (n) => ({ question: question(n), answer: 2 * n });

it('counts the shared rows, and names the lines of the first ten', () => {
  const rows = times(30, (n) => plain(n < 5 ? n + 1000 : n));

  expect(shared(rows, times(20, plain))).toEqual({ cases: 15, lines: times(10, (n) => n + 6) });
});

it.each([
  ['as it was', plain, plain],
  ['under another id', (n) => ({ id: `dev-${n}`, ...plain(n) }), (n) => ({ id: `test-${n}`, ...plain(n) })],
  ['with an id added', plain, (n, line) => ({ id: line, ...plain(n) })],
  ["under pandas' index", plain, (n, line) => ({ 'Unnamed: 0': line, ...plain(n) })],
  [
    'under the name of another split',
    (n) => ({ split: 'dev', ...plain(n) }),
    (n) => ({ split: 'test', ...plain(n) }),
  ],
  [
    'from a CSV with an empty column',
    plain,
    (n) => ({ answer: `${2 * n}`, note: '', question: question(n) }),
  ],
  [
    'with other line ends',
    (n) => ({ text: `${question(n)}\nWhy?` }),
    (n) => ({ text: `${question(n)}\r\nWhy?` }),
  ],
  ['of bare numbers, under another id', (n, id) => ({ id, a: n, b: 3 }), (n, id) => ({ id, a: n, b: 3 })],
  ['of an id and a label', (id) => ({ id, label: id % 2 }), (id) => ({ id, label: id % 2 })],
  [
    'of a telling id, labelled anew',
    (n) => ({ id: `flask/${n}`, label: 'bug' }),
    (n) => ({ id: `flask/${n}`, label: 'fix', size: 'S' }),
  ],
])('finds one row in a hundred that comes again %s, and no other', (_, earlierAt, laterAt) => {
  expect([1, 0].map((common) => foundOf(common, earlierAt, laterAt))).toEqual([1, 0]);
});

it.each([
  ['with a column added', (n) => ({ ...plain(n), difficulty: 'hard' })],
  ['with new answers', (n) => ({ ...plain(n), answer: 'unknown' })],
  ['laid out as a chat', (n) => ({ messages: [{ role: 'user', content: question(n) }] })],
  ['in lower case', (n) => ({ ...plain(n), question: question(n).toLowerCase() })],
])('finds rows that come again %s, once they are a fifth of the set', (_, laterAt) => {
  expect([100, 20, 19].map((common) => foundOf(common, plain, laterAt))).toEqual([100, 20, 0]);
});

const short = (n) => ({ n, code: `${n}f${n}` });
const word = (n) => ({ q: [...String(n)].map((digit) => 'abcdefghij'[digit]).join(''), label: 'dog' });
const wide = (n) => Object.fromEntries(times(8, (k) => [`x${k}`, n * k]));

it.each([
  ['with a slice added', short, (n) => ({ ...short(n), slice: 'new' })],
  ['with two columns added', short, (n) => ({ ...short(n), level: n % 7, source: 'web' })],
  ['with a sentence added', short, (n) => ({ ...short(n), note: question(n) })],
  ['of one word, with a slice and a column', word, (n) => ({ ...word(n), slice: 'new', level: n % 7 })],
  ['of many numbers, with one more', wide, (n) => ({ ...wide(n), level: n % 7 })],
  ['of one measure, with a tag', (n) => ({ x: n + 0.5 }), (n) => ({ x: n + 0.5, tag: 'new' })],
  ['labelled anew', (n) => ({ ...short(n), label: 'a' }), (n) => ({ ...short(n), label: 'b' })],
])('finds short rows that come again %s, once they are a fifth of the set', (_, earlierAt, laterAt) => {
  expect([100, 20, 19].map((common) => foundOf(common, earlierAt, laterAt))).toEqual([100, 20, 0]);
});

it.each([
  ['with its keys in another order', short, (n) => ({ code: short(n).code, n })],
  ['with a column added to a word', word, (n) => ({ ...word(n), level: n % 7 })],
  ['with an id and a slice', short, (n) => ({ id: n + 7, ...short(n), slice: 'new' })],
  [
    'with any column added, and a shared instruction',
    (n) => ({ instruction: 'Answer with a single number.', ...plain(n) }),
    (n) => ({ instruction: 'Answer with a single number.', ...plain(n), source: 'web' }),
  ],
])('knows one row, and no other, when it comes again %s', (_, earlierAt, laterAt) => {
  const telling = sortedPrints(surveyOf(times(20, earlierAt)).rows);
  const known = possiblePrints(JSON.stringify(earlierAt(3))).filter((print) => hasPrint(telling, print));
  const isKnown = (n) => possiblePrints(JSON.stringify(laterAt(n))).some((print) => known.includes(print));

  expect(times(20, (n) => n).filter(isKnown)).toEqual([3]);
});

it('takes no single number for a row with columns added', () => {
  expect(
    foundOf(
      100,
      (n) => ({ weight: n + 0.5 }),
      (n) => ({ weight: n + 0.5, ...plain(n) }),
    ),
  ).toBe(0);
});

it('finds a small edited set within a large one', () => {
  expect(
    shared(
      times(1000, (n) => ({ prompt: question(n) })),
      times(4, plain),
    ).cases,
  ).toBe(4);
});

it('finds an edited question beside four long choices', () => {
  const choices = (wording) => (n) => ({
    ...plain(n),
    alternatives: times(4, (k) => `${wording} ${k} of case ${n}.`),
  });

  expect(foundOf(100, choices('Option'), choices('Choice'))).toBe(100);
});

it.each([
  ['their numbering', (n, line) => ({ id: `case-${line}`, ...plain(n) })],
  ['their numbering, and few short values', (n, line) => ({ id: `case-${line}`, size: n < 100 ? 'S' : 'L' })],
  ['an instruction', (n) => ({ instruction: 'Answer with a single number.', ...plain(n) })],
  [
    'labels of several words',
    (id) => ({ id, intent: id % 2 ? 'card payment not recognised' : 'lost or stolen card' }),
  ],
  ['labels that are all different', (id, line) => ({ id, answer: line })],
  ['a field that numbers the rows', (n, line) => ({ n: line, answer: n })],
  ['one of two short values', (n, line) => ({ code: `${line}f${line}`, n })],
  ['a stock sentence', (n, line) => ({ ...plain(n), hint: line === 0 ? 'Think step by step.' : '' })],
])('finds nothing in sets that share only %s', (_, rowAt) => {
  expect(foundOf(0, rowAt)).toBe(0);
});

it('finds a group that is split across two sets', () => {
  const [rows, others] = [0, 1].map((half) =>
    times(10, (n) => ({ doc: 9 * half + n, ...plain(10 * half + n) })),
  );

  expect([shared(rows, others, 'doc'), shared(rows, others).cases]).toEqual([{ cases: 1, lines: [10] }, 0]);
});

it.each([
  ['numbered anew', (doc) => ({ doc: `X${doc}` })],
  ['left out', () => ({})],
])('finds a few copied rows though the name of their group is %s', (_, named) => {
  const rows = (from, groupOf) =>
    times(100, (n) => ({ ...groupOf(`D${(from + n) >> 2}`), ...plain(from + n) }));

  expect(
    shared(
      rows(96, named),
      rows(0, (doc) => ({ doc })),
      'doc',
    ).cases,
  ).toBe(4);
});

it('takes one stock question about other documents for other cases', () => {
  const rows = (from) =>
    times(50, (n) => ({ doc: `D${from + n}`, question: 'What is the total due?', answer: n }));

  expect(shared(rows(50), rows(0), 'doc').cases).toBe(0);
});

it('counts each copy of a shared row', () => {
  expect(
    shared(
      [0, 0, 1].map((n) => ({ id: n + 10, ...plain(n) })),
      [plain(0), ...times(9, (n) => plain(n + 5))],
    ).lines,
  ).toEqual([1, 2]);
});
