import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { callOf, cleanUp, open } from './testing/fixtures';

afterEach(cleanUp);

const READ = `const fs = require('fs'); const line = fs.readFileSync(0, 'utf8').trim();
const say = (value) => fs.writeSync(1, JSON.stringify(value) + '\\n');`;
const ECHO = `say({ metrics: { line, files: fs.readdirSync('.') }, log: 'graded' })`;

const twoSteps = (run: string, { grade = ECHO, fields = {}, files = {} } = {}) =>
  open(
    {
      run: { command: [process.execPath, 'run.cjs'], sees: ['question', 'big'], ...fields },
      command: [process.execPath, 'grade.cjs'],
      timeoutMs: run.includes('for (;;)') ? 500 : 60_000,
    },
    { 'run.cjs': READ + run, 'grade.cjs': READ + grade, ...files },
  );

const CASE =
  '{"answer":"a,\\"b}","big":12345678901234567890,"more":{"question":"no"},"question":["q",{"a":1.10}]}';
const call = callOf({ caseJson: CASE, strategy: { params: { k: 1 }, files: { 'prompt.txt': 'Hi' } } });

it('gives the first step only the fields that it sees, and the second no strategy', async () => {
  const answer = await twoSteps(`console.error('ran'); say({ output: [line, fs.readdirSync('.')] })`).call(
    call,
  );

  const seen = '{"big":12345678901234567890,"question":["q",{"a":1.10}]}';
  const request = `{"strategy":${JSON.stringify(call.strategy)},"case":${seen},"seed":1}`;
  expect(answer).toEqual({
    kind: 'scored',
    metrics: {
      line: `{"case":${CASE},"output":${JSON.stringify([request, ['prompt.txt']])},"seed":1}`,
      files: [],
    },
    log: 'ran\ngraded',
    shownOutput: JSON.stringify([request, ['prompt.txt']]),
  });
});

it.each([
  ['a long number', '{"output": 12345678901234567890.10}', '12345678901234567890.10'],
  ['null', '{"output": null, "failed": false}', 'null'],
  ["Python's non-finite numbers", '{"output": [NaN, -Infinity, "NaN"]}', '[null, null, "NaN"]'],
  ['several lines', '{\n "output": {\n  "a": 1\n }\n}', '{  "a": 1 }'],
  ['text that follows progress marks', '...{"output": "x"}', '"x"'],
  ['text after a printed score', '{"metrics": {"correct": 1}}\n{"output": ""}', '""'],
  ['an attempt to add a field', '{"output": 1, "case": {"answer": 1}, "output": 2}', '2'],
])('passes on an output of %s', async (_, printed, output) => {
  expect(await twoSteps(`console.log(${JSON.stringify(printed)})`).call(callOf())).toMatchObject({
    metrics: { line: `{"case":null,"output":${output},"seed":1}` },
  });
});

it.each([
  ['throws', 'throw new Error("oops")', {}, 'failed'],
  ['only prints a score', 'say({ metrics: { correct: 1 } })', {}, 'failed'],
  ['says that it failed', 'say({ failed: "no" })', {}, 'failed'],
  [
    'answers too deeply for a grader to read',
    'console.log(`{"output":${"[".repeat(201)}${"]".repeat(201)}}`)',
    {},
    'failed',
  ],
  ['asks for a retry with no network', 'say({ retry: "later" })', {}, 'failed'],
  ['asks for a retry', 'say({ retry: "later" })', { network: true }, 'outage'],
  ['throws while it has a provider', 'throw new Error("503")', { network: true }, 'crashed'],
  ['is killed, as the machine might have done', 'process.kill(process.pid, "SIGKILL")', {}, 'crashed'],
  ['hangs', 'for (;;);', {}, 'timeout'],
])('lays the blame rightly for a first step that %s', async (_, run, fields, kind) => {
  expect(await twoSteps(run, { fields }).call(call)).toMatchObject({ kind });
});

it('lets submitted code pause its evaluator for a minute at most', async () => {
  const evaluator = twoSteps('say({ retry: "later", retryAfter: 3600 })', { fields: { network: true } });

  expect(await evaluator.call(call)).toMatchObject({ retryAfterMs: 60_000 });
});

it("takes the grader's crash for a crash, and blanks the first step's secret from its words", async () => {
  const evaluator = twoSteps('say({ output: process.env.KEY })', {
    grade: 'console.error(line, process.env.KEY); process.exit(1)',
    fields: { env: { KEY: { file: 'key' } } },
    files: { key: 'hunter22' },
  });

  expect(await evaluator.call(callOf())).toMatchObject({
    kind: 'crashed',
    log: '{"case":null,"output":"[secret]","seed":1} undefined\n',
    shownOutput: '[secret]',
  });
});

it("keeps both steps' artifacts, and the grader's where they share a name", async () => {
  const evaluator = twoSteps(`say({ output: 1, artifacts: { a: 'R', b: 'R' } })`, {
    grade: `say({ metrics: {}, artifacts: { a: 'G' } })`,
  });

  expect((await evaluator.call(call, true)).artifacts).toEqual([
    { name: 'a', base64: btoa('G') },
    { name: 'b', base64: btoa('R') },
  ]);
});

it('has a URL grade, and counts the call as made when that URL is down', async () => {
  const server = createServer((request, response) =>
    text(request).then((line) => response.end(JSON.stringify({ metrics: { line } }))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const evaluator = open(
    { run: { command: [process.execPath, 'run.cjs'] }, url: `http://127.0.0.1:${server.address().port}` },
    { 'run.cjs': `${READ} say({ output: 4 })` },
  );

  const answer = await evaluator.call(callOf()).finally(() => once(server.close(), 'close'));

  expect(answer).toMatchObject({ metrics: { line: '{"case":null,"output":4,"seed":1}' } });
  expect(await evaluator.call(callOf())).toMatchObject({ kind: 'outage' });
});
