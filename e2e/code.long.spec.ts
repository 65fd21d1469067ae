import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { loopbackGemini, says } from '@heldout/gemini/testing';
import { ADMIN_TOKEN, Arena } from './support/api';
import { heldout, scratchFolder } from './support/processes';
import { serve } from './support/serve';

const discovering = (body) => ({ 'strategy.js': `export function discover(lab) {\n${body}\n}` });
const WORST = { score: -1, accuracy: -1, cost: 2 };

let api, gemini;

beforeAll(async () => {
  gemini = await loopbackGemini();
  ({ api } = await serve());
});
afterAll(() => gemini.close());

const run = (...args) =>
  heldout(args, { env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: ADMIN_TOKEN, ...gemini.env } });

async function hardArena(name, policy) {
  await api.post('/v1/arenas', { name, domain: 'causal', config: { suite: 'hard' }, policy });
  return new Arena(api, name);
}

it('keeps the classic suite on its own version, and on knobs', async () => {
  const [classic, hard] = await Promise.all(
    ['causal', 'causal-hard'].map((name) => api.get(`/v1/arenas/${name}`)),
  );
  const { status, body } = await api.send('POST', '/v1/arenas/causal/proposals', {
    files: discovering('return [];'),
  });

  expect([classic.domainVersion, hard.domainVersion]).toEqual([1, 2]);
  expect([status, body.detail]).toEqual([422, expect.stringContaining('knobs only')]);
});

it.each([
  [
    'a syntax error',
    { files: discovering('  const = 1;') },
    { field: 'files.strategy.js', line: 2, column: 9 },
  ],
  [
    'one in TypeScript',
    { files: { 'strategy.ts': 'export function discover(lab: object) {\n  let x: = 1;\n}' } },
    { line: 2 },
  ],
  [
    'no export',
    { files: { 'strategy.js': 'function discover() {}' } },
    { detail: expect.stringContaining('export') },
  ],
  ['another name', { files: { 'strategy.jsx': '' } }, { detail: expect.stringContaining('"strategy.js"') }],
  [
    'two files',
    { files: { ...discovering(''), 'strategy.ts': 'export const discover = 1' } },
    { field: 'files' },
  ],
  ['a misspelt knob', { params: { sample_per_arm: 1 } }, { code: 'UNKNOWN_KNOB' }],
])('answers 422 to %s', async (_, proposal, problem) => {
  expect((await api.send('POST', '/v1/arenas/causal-hard/proposals', proposal)).body).toMatchObject({
    status: 422,
    ...problem,
  });
});

it('promotes code, lets TypeScript replace JavaScript, and replays both', async () => {
  const arena = await hardArena('climb');
  const submit = (name) => run('submit', arena.name, '--file', resolve('examples/strategies', name));

  const exits = [(await submit('1-read-everything.js')).code, (await submit('4-stop-when-clear.ts')).code];

  expect(exits).toEqual([0, 0]);
  expect(Object.keys((await arena.describe()).champion.files)).toEqual(['strategy.ts']);
  expect(await api.replay(arena.name)).toMatchObject({ ok: true, depth: 'scores', receipts: 2 });
});

it('sweeps the params of a file, says when it fails in a trial, and lets it go again', async () => {
  const arena = await hardArena('tuned', { rule: 'fixed', maxCases: 4, margin: 0 });
  const [good, bad] = [resolve('examples/strategies/3-robust.js'), join(scratchFolder(), 'bad.js')];
  writeFileSync(bad, discovering('throw 1;')['strategy.js']);

  const swept = await run(
    'sweep',
    arena.name,
    '--file',
    good,
    '--grid',
    'rounds=2,4',
    '--cases',
    '3',
    '--json',
  );
  const failing = await run('submit', arena.name, '--file', bad);

  expect(new Set(JSON.parse(swept.stdout).results.map(({ means }) => means.cost)).size).toBe(3);
  expect(failing.stdout).toContain('It failed on 4 cases');
  await api.post('/v1/arenas', {
    name: 'coded',
    domain: 'causal',
    config: { suite: 'hard' },
    champion: { params: { own: 1 }, files: discovering('') },
  });
  const back = ['submit', 'coded', '--dry-run', '--file', 'strategy.js='];
  expect((await run(...back)).stderr).toContain('set "own" to null too');
  expect((await run(...back, '--set', 'own=null')).code).toBe(0);
});

it('shows the log, the trace and the line of an error in practice', async () => {
  const file = join(scratchFolder(), 'mine.js');
  const body =
    "console.log('so far', lab.variables[0]);\nlab.intervene({ variable: 'X1', prediction: { X2: 'up' } });\nnull.size;";
  writeFileSync(file, `\uFEFF${discovering(body)['strategy.js'].replaceAll('\n', '\r\n')}`);

  const { stdout } = await run('practice', 'causal-hard', '--file', file, '--cases', '1');

  expect(stdout).toMatch(/FAILED.*hypotheses.*X1 +X2 +1.*TypeError.*strategy\.js:4.*so far X1/s);
});

describe('hostile code', () => {
  const HOSTILE = {
    loop: ['for (;;);', 'out-of-budget', /work/],
    builtIn: ['Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1);', 'out-of-budget', /work/],
    regex: ["/(a+)+$/.test('a'.repeat(50) + '!');", 'out-of-budget', /work/],
    memory: ['const all = []; for (;;) all.push(new Float64Array(1e6));', 'out-of-budget', /memory/],
    recursion: ['const down = () => down() + 1; down();', 'out-of-budget', /deep/],
    escape: ["lab.observe.constructor('return process')().exit();", 'failed', /process/],
    malformed: ['return 42;', 'failed', /must be \{effects/],
    enormous: ["return Array(1e4).fill({ cause: 'X1', effect: 'X2', size: 1 });", 'failed', /result/],
  };

  it('scores worst with a reason, beside a champion that is unharmed', async () => {
    const arena = new Arena(api, 'causal-hard');
    const strategies = Object.entries(HOSTILE).map(([name, [body]]) => ({ name, files: discovering(body) }));

    const sweep = await arena.sweep({ strategies: [...strategies, { name: 'champion' }], cases: 2, seed: 1 });

    const alone = await arena.sweep({ cases: 2, seed: 1 });
    expect(sweep.results.at(-1).means).toEqual(alone.results[0].means);
    for (const { sides } of (await api.get(`/v1/sweeps/${sweep.id}/cases`)).items) {
      for (const [name, [, status, failure]] of Object.entries(HOSTILE))
        expect([name, sides[name]]).toEqual([
          name,
          { status, metrics: WORST, failure: expect.stringMatching(failure) },
        ]);
    }
  });

  it('fails alike on replay', async () => {
    const arena = await hardArena('hostile', { rule: 'fixed', maxCases: 2 });

    const receipts = await Promise.all(
      Object.values(HOSTILE).map(([body]) => arena.judge({}, { files: discovering(body) })),
    );

    expect(receipts.map(({ details }) => details.means.challenger)).toEqual(receipts.map(() => WORST));
    expect(await api.replay(arena.name)).toMatchObject({
      ok: true,
      depth: 'scores',
      receipts: receipts.length,
    });
  });

  it('is refused within 40 cases if it always runs out', async () => {
    const arena = await hardArena('runaway');

    const { body, details } = await arena.judge({}, { files: discovering('for (;;);') });

    expect([body.verdict, details.reason]).toEqual(['refused', 'worse']);
    expect(details.cases).toBeLessThanOrEqual(40);
  });
});

it("tells Gemini how to write code, and its draft's errors, before any trial", async () => {
  const arena = await hardArena('written', { rule: 'fixed' });
  const drafts = ['return [;', "console.log('nearly');\nreturn lab.observed();", 'return [];'];
  gemini.respond = (_, turn) => says({ reasoning: 'A new method.', files: discovering(drafts[turn]) });

  const { code } = await run('evolve', arena.name, '--generations', '1');

  const { input } = gemini.requests.at(-1);
  expect(code).toBe(0);
  expect(input.howToWriteCode).toContain('lab.intervene(');
  expect(input.turnedDown.map(({ why }) => why)).toEqual([
    expect.stringContaining('line 2, column 9'),
    expect.stringMatching(/failed on 20 of 20.*strategy\.js:3.*nearly/s),
  ]);
  expect((await api.get(`${arena.path}/proposals`)).items).toMatchObject([
    { strategy: { files: discovering(drafts[2]) } },
  ]);
});
