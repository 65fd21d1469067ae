import { messageOf, UsageError } from '@heldout/platform';
import { type ResultFormat, type Row, SHOWN, statedAbsence } from '../result-table';

const PASSED: Row = { passed: true };
const FAILED: Row = { passed: false };
const ERRORED: Row = { absence: 'errored' };
const SKIPPED: Row = { absence: 'skipped' };
/** The first of these that a test has is its outcome. */
const OUTCOMES = new Map([
  ['failure', FAILED],
  ['error', ERRORED],
  ['skipped', SKIPPED],
]);
/** Each is one more attempt, and so a repeat. */
const ATTEMPTS = new Map([
  ['flakyFailure', FAILED],
  ['rerunFailure', FAILED],
  ['flakyError', ERRORED],
  ['rerunError', ERRORED],
]);

interface TestCase {
  fields: Row & { id: string };
  /** The names of its child elements. */
  marks: string[];
}

/** JUnit XML, as most test runners write it. */
export const junit: ResultFormat = {
  name: 'JUnit',
  inFolder: /\.xml$/,
  async read(file) {
    const text = file.text()?.trimStart();
    if (!text || !/^<[?!a-z]/i.test(text)) return undefined;
    const tests = await testCasesIn(text);
    const rows = tests.flatMap((test, index) => (isTeardownOf(tests[index - 1], test) ? [] : rowsOf(test)));
    return {
      rows,
      id: 'id',
      metrics: ['passed', 'time'],
      usualMetric: 'passed',
      absenceOf: statedAbsence,
      notes: [],
    };
  },
};

/** pytest writes a test twice if it fails and then its teardown errs. */
function isTeardownOf(previous: TestCase | undefined, { fields, marks }: TestCase): boolean {
  return previous?.fields.id === fields.id && previous.marks.includes('failure') && marks.includes('error');
}

function rowsOf({ fields, marks }: TestCase): Row[] {
  const outcome = [...OUTCOMES].find(([mark]) => marks.includes(mark))?.[1] ?? PASSED;
  const attempts = marks.map((mark) => ATTEMPTS.get(mark)).filter((attempt) => attempt !== undefined);
  return [outcome, ...attempts].map((each) => ({ ...fields, ...each }));
}

async function testCasesIn(xml: string): Promise<TestCase[]> {
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  const tests: TestCase[] = [];
  const open: { tag: string; name?: string }[] = [];
  parser.on('opentag', ({ name: tag, attributes }) => {
    const { name, classname, type, file, time, message } = attributes as Partial<Record<string, string>>;
    if (open.length === 0 && !/^testsuites?$/.test(tag))
      throw new Error(`its root is <${tag}>, and not a test suite`);
    // An expected failure was run, and failed.
    if (open.at(-1)?.tag === 'testcase') tests.at(-1)!.marks.push(type === 'pytest.xfail' ? 'failure' : tag);
    if (open.at(-1)?.tag === 'testcase' && OUTCOMES.has(tag))
      tests.at(-1)!.fields[SHOWN] = { output: message };
    if (tag === 'testcase') {
      const suite = open.flatMap((each) => (each.tag === 'testsuite' && each.name) || []).join(' / ');
      const id = [classname ?? open.at(-1)?.name, name].filter(Boolean).join('.');
      tests.push({ fields: { id, classname, name, suite, file, time, [SHOWN]: {} }, marks: [] });
    }
    open.push({ tag, name });
  });
  parser.on('closetag', () => open.pop());
  try {
    // Runners copy a terminal's colour codes into messages, though XML forbids them.
    parser.write(xml.replace(/[^\P{Cc}\t\n\r]|&#(0*27|x0*1b);/giu, '')).close();
  } catch (error) {
    throw new UsageError(`It cannot be read as JUnit XML: ${messageOf(error).replace(/\.$/, '')}.`);
  }
  return tests;
}
