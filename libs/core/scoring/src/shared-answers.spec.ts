import { withCopiesInDoubt, withLaterRepeatsInDoubt } from './shared-answers';

const METRICS = [{ name: 'score', direction: 'max', min: 0, max: 1 }];
const WORST = { status: 'crashed', metrics: { score: 0 } };
const RIGHT = { status: 'ok', metrics: { score: 1 } };
const RERUN = { ...RIGHT, reruns: { crashed: 1 }, withoutReruns: WORST };
const ECHO = { ...RIGHT, echoes: { crashed: 1 }, withoutReruns: WORST };
const FAILED = { ...WORST, status: 'failed' };

const rowsOf = (results, caseOf) =>
  results.map((challenger, row) => ({
    case: caseOf(row),
    slice: null,
    sides: { champion: RIGHT, challenger },
  }));

it.each([
  ['follow a rerun', [RIGHT, RERUN, RIGHT, RIGHT], [RIGHT, RERUN, ECHO, ECHO]],
  ['follow a repeat with no answer', [WORST, RIGHT, RIGHT, RIGHT], [WORST, RERUN, ECHO, ECHO]],
  ['are of the same case', [RIGHT, RIGHT, RIGHT, RERUN, RIGHT], [RIGHT, RIGHT, RIGHT, RERUN, RIGHT]],
  ['follow a fault, which "failed" is not', [FAILED, RIGHT], [FAILED, RIGHT]],
])('doubts only the repeats that %s', (_, given, expected) => {
  const caseOf = (row) => Math.floor(row / 4);

  expect(withLaterRepeatsInDoubt(rowsOf(given, caseOf), METRICS)).toEqual(rowsOf(expected, caseOf));
});

it('doubts every copy of a row that was run again, on that side alone', () => {
  const caseOf = (row) => row;

  expect(withCopiesInDoubt(rowsOf([RIGHT, RERUN, RIGHT], caseOf), METRICS)).toEqual(
    rowsOf([ECHO, RERUN, ECHO], caseOf),
  );
});
