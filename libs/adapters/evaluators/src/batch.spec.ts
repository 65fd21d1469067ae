import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { callOf, cleanUp, opened, specOf } from './testing/fixtures';

afterEach(cleanUp);

/** Each case is what to do: a reply to print, or a word. */
const LOOP = `
  const requests = fs.readFileSync(0, 'utf8').trim().split('\\n').map(JSON.parse);
  for (const request of requests) {
    const said = request.output ?? request.case;
    if (said === 'crash') process.exit(3);
    if (said === 'twice') console.log('{"metrics": {"n": 0}}\\n{"metrics": {"n": 0}}');
    else if (said !== 'skip') console.log(JSON.stringify({ log: requests.length + ' lines', ...said }));
  }`;
const command = [process.execPath, '-e', LOOP];
const score = (n) => ({ metrics: { n } });

async function answers(fields, cases, more = {}) {
  const evaluator = await opened(specOf({ sandbox: 'none', batch: 16, ...fields }));
  return evaluator.callAll(
    cases.map((each) => ({
      call: callOf({ caseJson: JSON.stringify(each), ...more }),
      wantsArtifacts: true,
    })),
  );
}

describe('a command', () => {
  it('gets all the lines in one process, and each reply goes to its own case', async () => {
    const cases = [score(1), { failed: 'no' }, { ...score(3), artifacts: { 'a.txt': 'A' } }];

    expect(await answers({ command }, cases)).toMatchObject([
      { metrics: { n: 1 }, log: '3 lines' },
      { kind: 'failed', why: 'no' },
      { metrics: { n: 3 }, artifacts: [{ name: 'a.txt' }] },
    ]);
  });

  it('trusts no reply that came before a crash, since a line may have been skipped', async () => {
    expect(await answers({ command }, ['skip', score(2), 'crash'])).toMatchObject([
      { kind: 'crashed', isOfBatch: true },
    ]);
  });

  it.each([
    ['skip', 'crashed', 'too few'],
    ['twice', 'broken', 'too many'],
  ])('gives no score that could belong to another case, after a %s', async (word, kind, said) => {
    expect(await answers({ command }, [score(1), word, score(3)])).toMatchObject([
      { kind, summary: expect.stringContaining(said) },
    ]);
  });

  it('is told to loop if it answers only its first line', async () => {
    expect(await answers({ command }, [score(1), ...Array(9).fill('skip')])).toMatchObject([
      { kind: 'broken', summary: expect.stringContaining('one line of JSON for each line') },
    ]);
  });
});

describe('a run step', () => {
  const twoSteps = (cases) =>
    answers(
      {
        command,
        run: {
          command: [process.execPath, '-e', LOOP.replace('request.case', 'request.case.does')],
          sees: ['does'],
        },
      },
      cases.map((does) => ({ does })),
    );

  it('is batched as its grader is', async () => {
    expect(await twoSteps([{ output: score(1) }, { failed: 'no' }, { output: score(3) }])).toMatchObject([
      { metrics: { n: 1 }, log: '3 lines\n2 lines' },
      { kind: 'failed' },
      score(3),
    ]);
  });

  it('is blamed for a crash only when its case ran alone', async () => {
    expect(await twoSteps(['crash', { output: score(2) }])).toMatchObject([
      { kind: 'crashed', isOfBatch: true },
    ]);
    expect(await twoSteps(['crash'])).toMatchObject([{ kind: 'failed', isCrash: true }]);
  });
});

describe('a URL', () => {
  let answerTo;
  const server = createServer(async (request, response) => {
    const [status, body] = answerTo(await json(request));
    response.writeHead(status).end(JSON.stringify(body));
  });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => server.close());
  const url = () => `http://127.0.0.1:${server.address().port}`;

  it('gets an array, even of one, and a bad element costs only its own case', async () => {
    answerTo = (requests) => [200, requests.map((request) => request.case)];

    expect(await answers({ url: url() }, [score(1)])).toMatchObject([score(1)]);
    const [first, bad, last] = await answers({ url: url() }, [score(1), null, score(3)]);
    expect([first, bad.kind, bad.isOfBatch, last]).toMatchObject([score(1), 'crashed', undefined, score(3)]);
  });

  it.each([
    [200, [score(1)], 'crashed'],
    [200, { failed: 'one of them' }, 'crashed'],
    [500, [score(1), score(2)], 'crashed'],
    [200, score(1), 'broken'],
    [429, {}, 'outage'],
  ])('gives no score for a whole batch that ends in %d %j', async (status, body, kind) => {
    answerTo = () => [status, body];

    expect(await answers({ url: url() }, [1, 2])).toMatchObject([{ kind, isOfBatch: true }]);
  });

  it('judges two outputs, and is shown no strategy', async () => {
    const seen = [];
    answerTo = (requests) => (
      seen.push(...requests),
      [200, requests.map((request) => ({ winner: request.case }))]
    );
    const judge = { url: url(), pairwise: true, run: { command } };

    expect(await answers(judge, [0, '1', null, 2, true], { outputs: ['"a"', '{"b":1}'] })).toMatchObject([
      ...[0, 1, null].map((winner) => ({ metrics: { winner } })),
      ...Array(2).fill({ kind: 'crashed', summary: expect.stringContaining('winner: 0, 1 or null') }),
    ]);
    expect(seen[0]).toEqual({ case: 0, outputs: ['a', { b: 1 }], seed: 1 });
  });
});

it.each([
  [{ batch: 2, reuse: true }, 'cannot go with reuse'],
  [{ batch: 0 }, 'from 1 to 1024'],
  [{ pairwise: true }, 'needs a run step'],
  [{ pairwise: true, repeatable: true, run: { command } }, 'cannot go with pairwise'],
])('refuses %j', (fields, why) => {
  expect(() => specOf({ command, ...fields })).toThrow(why);
});
