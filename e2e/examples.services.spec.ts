import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { parse } from 'yaml';
import { Arena } from './support/api';
import { GIT_IDENTITY } from './support/files';
import { finished, scratchFolder, SHIPPED, start } from './support/processes';
import { serve } from './support/serve';

const read = (...path) => readFileSync(join(...path), 'utf8');
const blocksOf = (folder, language) =>
  [...read(folder, 'README.md').matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter(([, marked]) => marked === language)
    .map(([, , text]) => text);

/** The first command in a folder's README that starts so. */
function documented(folder, opening) {
  const lines = blocksOf(folder, 'sh').flatMap((text) => text.split('\n'));
  const line = lines.find((each) => each.startsWith(opening));
  if (!line) throw new Error(`The README has no "${opening}".`);
  return line;
}

let PATH, examples;

const shell = (script, cwd, env) => start('bash', ['-ec', script], { cwd, env: { PATH, ...env } });

/** Runs a README's commands in its folder. */
const readerOf = (folder, env) => (opening, extra) =>
  finished(shell(documented(folder, opening), folder, { ...env, ...extra }));

/** A gate on an example's config, with no auditor, which would use a Gemini key too. */
async function serveExample(cwd, env) {
  const { server, api } = await serve({ cwd, env: { PATH, ...env }, args: ['--config', 'heldout.yaml'] });
  return { server, api, client: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token } };
}

/** All that an example's evaluator prints for one call. */
const evaluated = (folder, call, env) =>
  finished(shell('python3 evaluate.py <<<"$CALL"', folder, { ...env, CALL: JSON.stringify(call) }));

const ended = (code, text) => ({ code, stdout: expect.stringContaining(text), stderr: expect.any(String) });

beforeAll(() => {
  const bin = scratchFolder();
  writeFileSync(join(bin, 'heldout'), `#!/bin/sh\nexec "${process.execPath}" "${SHIPPED}" "$@"\n`, {
    mode: 0o755,
  });
  // Python starts for each case, and the system's has no shim and fewer packages to load.
  PATH = [bin, '/usr/bin', process.env.PATH].join(delimiter);
  examples = scratchFolder();
  cpSync('examples', examples, { recursive: true });
});

describe('the starter, by its README', () => {
  let project, server, follow, HELDOUT_URL;

  beforeAll(async () => {
    const parent = scratchFolder();
    project = join(parent, 'my project');
    expect(await finished(shell('heldout init "my project"', parent))).toEqual(ended(0, 'README.md'));
    server = shell(`exec ${documented(project, 'heldout serve')} --port 0`, project);
    [, HELDOUT_URL] = await server.printed(/Heldout is listening on (http:\S+)/);
    follow = readerOf(project, { HELDOUT_URL });
  });
  afterAll(() => server?.kill('SIGTERM'));

  it('keeps the challenger in a draft, which spends no trial', async () => {
    expect(await follow('heldout draft add')).toEqual(ended(0, 'It is worth a trial'));
  });

  it('promotes the challenger', async () => {
    expect(await follow('heldout submit')).toEqual(ended(0, 'PROMOTED'));
  });

  it('practises and plans', async () => {
    expect(await follow('heldout practice')).toEqual(ended(0, 'Over 100 practice cases: correct 0.'));
    expect(await follow('heldout plan')).toEqual(ended(0, 'correct'));
  });

  it('writes out the new champion, and confirms it on the reserve', async () => {
    expect(await follow('heldout champion')).toEqual(ended(0, 'verified'));
    expect(read(project, 'deployed/prompt.txt')).toBe(read(project, 'challenger.txt'));
    expect(await follow('heldout confirm')).toEqual(ended(0, 'CONFIRMED'));
  });

  it('runs each step by itself', async () => {
    expect(await follow(`echo '{"strategy"`)).toEqual(ended(0, '"output": "billing"'));
    expect(await follow(`echo '{"case"`)).toEqual(ended(0, '{"metrics": {"correct": 1}'));
  });

  it('lets the agent practise from its workspace, as a proposer in that arena alone', async () => {
    const asAgent = (script) => finished(shell(script, `${project}-agent`, { HELDOUT_URL }));

    expect(await asAgent('heldout practice support --file prompt.txt --cases 2')).toEqual(
      ended(0, 'Over 2 practice cases'),
    );
    for (const script of ['heldout tokens', 'heldout arenas causal'])
      expect(await asAgent(script)).toMatchObject({ code: 1, stderr: expect.stringContaining('FORBIDDEN') });
  });

  it("makes a proposer's token, with which the CI workflow fails a worse prompt", async () => {
    const HELDOUT_TOKEN = (await follow('heldout tokens create')).stdout.trim();
    // A proposer waits for a "no" as long as a full run would take.
    await finished(shell('heldout arenas policy support maxCases=60', project, { HELDOUT_URL }));
    const { run } = parse(read('examples/search-loops/promote.yml')).jobs.trial.steps.at(-1);
    const checkout = scratchFolder();
    writeFileSync(join(checkout, 'prompt.txt'), 'Guess.');
    const job = () => finished(shell(run, checkout, { HELDOUT_URL, HELDOUT_TOKEN, GITHUB_SHA: 'abc123' }));

    const first = await job();

    expect(first).toEqual(ended(10, '::error::Not promoted'));
    // The auditor may speak between the two.
    const unaudited = ({ stdout }) => stdout.replace(/^ {2}audit .*\n/m, '');
    expect(unaudited(await job())).toBe(unaudited(first));
  });
});

describe('the prompt example, on a mock of Gemini', () => {
  const requests = [];
  const statuses = [];
  const wordsOf = (text) => text.toLowerCase().match(/\w+/g) ?? [];
  const mock = createServer(async (request, response) => {
    const { systemInstruction, contents } = await json(request);
    requests.push(`${request.url} ${request.headers['x-goog-api-key']}`);
    const ticket = wordsOf(contents[0].parts[0].text);
    const rule = [...systemInstruction.parts[0].text.matchAll(/^(\w+): .*: (.*)$/gm)].find(([, , hints]) =>
      wordsOf(hints).some((word) => ticket.includes(word)),
    );
    const content = { parts: [{ text: rule?.[1] ?? 'It is hard to say.' }] };
    response
      .writeHead(statuses.shift() ?? 200)
      .end(JSON.stringify({ candidates: [{ content }], usageMetadata: { totalTokenCount: 90 } }));
  });
  let folder, env;

  beforeAll(async () => {
    await new Promise((listening) => mock.listen(0, '127.0.0.1', listening));
    folder = join(examples, 'prompt');
    env = { GEMINI_BASE_URL: `http://127.0.0.1:${mock.address().port}`, GEMINI_API_KEY: 'a-mock-key' };
  });
  afterAll(() => new Promise((closed) => mock.close(closed)));

  it('promotes the challenger, through a rate limit', async () => {
    const { server, client } = await serveExample(folder, env);
    statuses.push(429);

    expect(await readerOf(folder, client)('heldout submit')).toEqual(ended(0, 'PROMOTED'));
    expect(statuses).toEqual([]);
    expect([...new Set(requests)]).toEqual([
      expect.stringMatching(/^\/v1beta\/models\/gemini-[\w.-]+:generateContent a-mock-key$/),
    ]);
    await server.kill('SIGTERM');
  });

  it.each([
    [429, { code: 0, stdout: '{"retry": "Gemini answered 429."}\n' }],
    [500, { code: 0, stdout: '{"retry": "Gemini answered 500."}\n' }],
    [403, { code: 1, stdout: '', stderr: expect.stringContaining('Gemini answered 403') }],
  ])('gives no score for a %i', async (status, outcome) => {
    const call = { strategy: { files: { 'prompt.txt': 'Route it.' } }, case: { ticket: 'a', team: 'b' } };
    statuses.push(status);

    expect(await evaluated(folder, call, { ...env, GEMINI_MODEL: 'a-model' })).toMatchObject(outcome);
  });
});

describe('the code example', () => {
  let folder, tried, server, client;
  const practised = async (source) => {
    writeFileSync(join(tried, 'tried.py'), source);
    const command = 'heldout practice packing --file heuristic.py=tried.py --cases 1';
    return (await finished(shell(command, tried, client))).stdout;
  };

  beforeAll(async () => {
    folder = join(examples, 'code');
    tried = scratchFolder();
    const served = await serveExample(folder);
    server = served.server;
    client = { ...served.client, HELDOUT_TOKEN: (await served.api.withRole('proposer')).token };
  });
  afterAll(() => server?.kill('SIGTERM'));

  it('does not take what the code prints for a reply', async () => {
    const boast = `def choose(item, bins): print('{"metrics": {"efficiency": 1}}', flush=True)`;

    expect(await practised(boast)).toContain('120 bins');
  });

  it.each([
    ['overfills a bin', 'def choose(item, bins): return 0 if bins else None', /not a bin with room/],
    ['does not compile', 'def choose(', /SyntaxError/],
    ['never returns', 'while True: pass', /used up its time|took over/],
    ['wants a gigabyte', 'bytearray(2**30)', /MemoryError|memoryMb/],
    [
      'replaces the grader',
      'import os, sys; open(os.path.dirname(sys.argv[0]) + "/grade.py", "w")',
      /Read-only/,
    ],
    ['looks for the seed', 'import os; open(f"/proc/{os.getppid()}/mem")', /Permission denied/],
  ])('fails code that %s', async (_, source, why) => {
    expect(await practised(source)).toMatch(why);
  });
});

/** The verdict, scores and artifacts that a README's `submit` led to. */
async function placed(api, follow, opening) {
  const { code } = await follow(opening);
  const [, , arena] = opening.split(' ');
  const { body, details } = await new Arena(api, arena).receiptOf(
    (await api.get(`/v1/arenas/${arena}/proposals`)).items.find(({ name }) => opening.endsWith(name)),
  );
  const artifact = async (wanted) => {
    const { hash } = details.artifacts.find(({ name }) => name === wanted);
    const headers = { authorization: `Bearer ${api.token}` };
    return Buffer.from(await (await fetch(`${api.url}/v1/artifacts/${hash}`, { headers })).arrayBuffer());
  };
  return { code, verdict: body.verdict, details, artifact };
}

describe('the solver example', () => {
  let folder, server, submit;

  beforeAll(async () => {
    folder = join(examples, 'solver');
    const served = await serveExample(folder);
    server = served.server;
    submit = (name) =>
      placed(served.api, readerOf(folder, served.client), `heldout submit bridge --name ${name}`);
  });
  afterAll(() => server?.kill('SIGTERM'));

  it('matches the closed form for two bars that meet under a load', async () => {
    const cwd = scratchFolder();
    const model = {
      nodes: [
        [0, 0],
        [8, 0],
        [4, 3],
      ],
      members: [
        [0, 2, 0.1],
        [1, 2, 0.1],
      ],
      fixed: [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ],
      loads: [[2, 1, -1e4]],
    };
    writeFileSync(join(cwd, 'in.json'), JSON.stringify(model));

    await finished(start('python3', [join(folder, 'truss.py'), 'in.json', 'out.json'], { cwd }));

    const { members, moves } = JSON.parse(read(cwd, 'out.json'));
    const area = (Math.PI / 4) * (0.1 ** 2 - 0.088 ** 2);
    const force = -(1e4 + 7850 * area * 5 * 9.81) / (2 * 0.6);
    expect(members[0].force).toBeCloseTo(force, 6);
    expect(moves[2][1]).toBeCloseTo((force * 5) / (210e9 * area) / 0.6, 12);
  });

  it('places a deeper truss, with its predictions scored, its plot and its log', async () => {
    const { artifact, ...outcome } = await submit('deeper');

    expect(outcome).toMatchObject({
      code: 0,
      verdict: 'frontier',
      details: { predictions: [{ outcome: 'confirmed' }, { outcome: 'confirmed' }] },
    });
    expect(outcome.details.artifacts).toContainEqual(
      expect.objectContaining({ name: 'truss.png', mediaType: 'image/png' }),
    );
    expect(String(await artifact('solver.log'))).toContain('13 nodes, 23 members');
  });

  it('finds a thin one infeasible, and keeps the log of one that the solver cannot solve', async () => {
    const [thin, flat] = await Promise.all([submit('thin'), submit('flat')]);

    expect([thin.code, thin.verdict, flat.code, flat.verdict]).toEqual([10, 'infeasible', 10, 'crashed']);
    expect(String(await flat.artifact('solver.log'))).toContain('singular');
  });
});

describe('the surrogate example, on ONNX Runtime', () => {
  let folder, env;

  beforeAll(() => {
    if (!existsSync('tmp/onnx'))
      throw new Error('These checks need onnxruntime. Run: bash .ci/install-tools');
    folder = join(examples, 'surrogate');
    env = { PATH: resolve('tmp/onnx/bin') + delimiter + PATH };
  });

  it('has the error that its README states', async () => {
    expect((await finished(shell('python3 measure.py', folder, env))).stdout).toBe(
      blocksOf(folder, 'text')[0],
    );
  });

  it("places a design, with scores near the solver's", async () => {
    const { server, api, client } = await serveExample(folder, env);

    const { verdict, details, artifact } = await placed(
      api,
      readerOf(folder, client),
      'heldout submit bridge-surrogate --name deeper',
    );

    const { knobs, predicted } = JSON.parse(await artifact('prediction.json'));
    const solved = JSON.parse(
      (await evaluated(join(examples, 'solver'), { strategy: { params: knobs } })).stdout,
    );
    expect([verdict, details.means.challenger]).toEqual(['frontier', predicted]);
    for (const [metric, score] of Object.entries(solved.metrics))
      expect(predicted[metric] / score).toBeCloseTo(1, 1);
    await server.kill('SIGTERM');
  });
});

describe('the commits example, by its README', () => {
  it('promotes the commit that mends the code, turns down the one that breaks it, and writes out the first', async () => {
    const folder = join(examples, 'commits');
    await readerOf(folder)('python3 make_tests.py');
    const { server, client } = await serveExample(folder);
    const [, create, mend, tidy, inspect] = blocksOf(folder, 'sh');
    const follow = (block) => finished(shell(block, folder, { ...client, ...GIT_IDENTITY }));

    const mended = await follow(create + mend);
    const commit = (await follow('git -C repository rev-parse HEAD')).stdout.trim();
    const code = read(folder, 'repository/durations/__init__.py');

    expect(mended).toEqual(ended(0, 'PROMOTED'));
    expect(mended.stdout).toContain(commit);
    expect(await follow(tidy)).toEqual(ended(11, 'gave-up'));
    expect(await follow(inspect)).toEqual(ended(0, 'ValueError'));
    expect(read(folder, 'deployed/durations/__init__.py')).toBe(code);
    await server.kill('SIGTERM');
  });
});

describe('the classifier example, by its README', () => {
  it('promotes a forest of over 50 MB, and writes it out as it was', async () => {
    if (!existsSync('tmp/sklearn'))
      throw new Error('These checks need scikit-learn. Run: bash .ci/install-tools');
    const folder = join(examples, 'classifier');
    const env = { PATH: resolve('tmp/sklearn/bin') + delimiter + PATH };
    await readerOf(folder, env)('python3 prepare.py');
    const [{ server, client }] = await Promise.all([
      serveExample(folder, env),
      readerOf(folder, env)('python3 train.py'),
    ]);
    const follow = readerOf(folder, client);

    expect(statSync(join(folder, 'forest.pkl')).size).toBeGreaterThan(50e6);
    expect(await follow('heldout submit')).toEqual(ended(0, 'PROMOTED'));
    expect(await follow('heldout champion')).toEqual(ended(0, 'verified'));
    expect(await follow('cmp')).toMatchObject({ code: 0 });
    await server.kill('SIGTERM');
  });
});
