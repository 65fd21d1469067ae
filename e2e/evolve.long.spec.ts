import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fails, HANGS, loopbackGemini, says } from '@heldout/gemini/testing';
import { casesOf, CORRECT, project } from './support/external';
import { finished, heldout, scratchFolder, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { until } from './support/until';

const QUICK = { policy: { rule: 'fixed' } };
const proposing = (params, files) => says({ reasoning: 'It should help.', params, files });

const home = project({ grader: { concurrency: 2 } });

let api, agent, gemini;

beforeAll(async () => {
  gemini = await loopbackGemini();
  ({ api } = await serve({ args: ['--config', home.config], env: gemini.env }));
  agent = await api.withRole('proposer');
});
afterAll(() => gemini.close());

const play = (...replies) => Object.assign(gemini, { requests: [], respond: (_, turn) => replies[turn] });

const start = (arena, args, { env = gemini.env, cwd } = {}) =>
  startHeldout(['evolve', arena, '--json', ...args], {
    cwd,
    env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: agent.token, ...env },
  });

async function evolve(...invocation) {
  const { code, stdout, stderr } = await finished(start(...invocation));
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

it("gives Gemini any domain's schema and the verdicts so far, and no seed", async () => {
  const arena = await api.arena(QUICK);
  play(
    ...[fails(404, 'It is retired.'), proposing({ level: 0.1 })],
    ...[proposing({ level: 0.1 }), proposing({}), proposing({ level: 0.8 }, { 'notes.txt': 'hello' })],
  );

  const report = await evolve(arena.name, ['--generations', '2']);

  expect(report).toMatchObject({
    code: 0,
    proposer: 'gemini',
    outcomes: ['refused', 'promoted'],
    usage: { calls: 5, tokens: 480 },
  });
  expect(report.champion).toMatchObject({ params: { level: 0.8 }, files: { 'notes.txt': 'hello' } });
  expect(report.generations[1].proposal.hypothesis).toMatchObject({ model: 'gemini-3.6-flash', tokens: 120 });
  const { model, input, body } = gemini.requests.at(-1);
  expect([gemini.requests[0].model, model]).toEqual(['gemini-3.8-flash', 'gemini-3.6-flash']);
  expect(input.history).toMatchObject([
    { verdict: 'refused', reason: 'worse', changedKnobs: { level: { from: 0.3, to: 0.1 } } },
  ]);
  expect(input.turnedDown.map(({ why }) => why)).toEqual([
    expect.stringContaining('been tried'),
    expect.stringContaining('champion'),
  ]);
  expect(body.generationConfig.responseJsonSchema.properties.params.properties.level).toEqual({
    type: 'number',
    minimum: 0,
    maximum: 1,
  });
  expect(gemini.requests.map(({ raw }) => raw).join()).not.toMatch(new RegExp(`[0-9a-f]{64}|${agent.token}`));
});

it('leaves a knob that the model did not name as the champion has it', async () => {
  const arena = await api.arena({ ...QUICK, champion: { params: { latency: 5 } } });
  play(proposing({ level: 0.9 }));

  expect((await evolve(arena.name, ['--generations', '1'])).diff.params).toEqual({
    level: { from: 0.3, to: 0.9 },
  });
});

it("names the champion's files in the schema, and still takes a new one", async () => {
  const arena = await api.arena({ ...QUICK, champion: { files: { 'prompt.txt': 'old' } } });
  const files = { 'prompt.txt': 'new', 'notes.txt': 'more' };
  play(proposing({ level: 0.9 }, files));

  expect((await evolve(arena.name, ['--generations', '1'])).champion.files).toEqual(files);
  expect(gemini.requests[0].body.generationConfig.responseJsonSchema.properties.files).toMatchObject({
    type: 'object',
    properties: { 'prompt.txt': { type: 'string' } },
  });
});

it('goes on after kill -9 in mid-trial, with no proposal and no call made twice', async () => {
  const [arena, cwd] = [await api.arena(QUICK), scratchFolder()];
  const release = arena.flag('hold-b');
  play(proposing({ level: 0.4 }), proposing({ level: 0.5, label: 'b' }), proposing({ level: 0.6 }));
  const proposals = async () => (await api.get(`${arena.path}/proposals`)).items;

  const killed = start(arena.name, ['--generations', '3'], { cwd });
  await until('its second trial runs', async () => (await proposals()).length === 2);
  expect((await evolve(arena.name, [], { cwd })).stderr).toContain('Another "heldout evolve"');
  await killed.kill('SIGKILL');
  release();
  const report = await evolve(arena.name, ['--generations', '3'], { cwd });

  expect(report).toMatchObject({
    outcomes: Array(3).fill('promoted'),
    usage: { calls: 3, tokens: 360 },
    diff: { params: { level: { from: 0.3, to: 0.6 } } },
  });
  expect(await proposals()).toHaveLength(3);
});

it('stops before a call could pass its cap, goes on under a higher one, and replays what it recorded', async () => {
  const [arena, twin, cwd] = [await api.arena(QUICK), await api.arena(QUICK), scratchFolder()];
  const costly = { usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 3000 } };
  play(...[0.4, 0.5, 0.6].map((level) => says({ reasoning: '', params: { level } }, costly)));
  const recorded = (cap) =>
    evolve(arena.name, ['--generations', '3', '--max-tokens', cap, '--record', 'calls.jsonl'], { cwd });

  expect(await recorded('13000')).toMatchObject({
    code: 0,
    ending: 'token-cap',
    usage: { calls: 2, tokens: 8000 },
  });
  const live = await recorded('20000');
  const replayed = await evolve(twin.name, ['--generations', '3', '--replay', 'calls.jsonl'], {
    cwd,
    env: {},
  });

  expect(live).toMatchObject({ ending: 'done', usage: { calls: 3, tokens: 12_000 } });
  expect(replayed).toMatchObject({ champion: live.champion, usage: live.usage });
  expect([gemini.requests.length, readFileSync(join(cwd, 'calls.jsonl'), 'utf8').split('\n').length]).toEqual(
    [3, 4],
  );
});

it('counts a call that a stop cut off at its worst, and overwrites no file of another kind', async () => {
  const [{ name }, cwd] = [await api.arena(QUICK), scratchFolder()];
  writeFileSync(join(cwd, 'mine.json'), '[]');
  play(HANGS);

  const stopped = start(name, ['--max-tokens', '9000'], { cwd });
  await until('it calls', () => gemini.requests.length === 1);
  await stopped.kill('SIGINT');

  expect(await evolve(name, ['--max-tokens', '9000'], { cwd })).toMatchObject({
    ending: 'token-cap',
    usage: { tokens: 9000 },
  });
  expect(await evolve(name, ['--state', 'mine.json', '--fresh', '--max-tokens', '0'], { cwd })).toMatchObject(
    { code: 2 },
  );
});

it('says so when no model answers, or when it has no key', async () => {
  const { name } = await api.arena(QUICK);
  play(...Array(3).fill(fails(503, 'Overloaded.')));

  expect(await evolve(name, [])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No model answered'),
  });
  expect(await evolve(name, ['--proposer', 'gemini'], { env: {} })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('GEMINI_API_KEY is not set'),
  });
});

it('follows a script past an invalid step, and sends nothing from a damaged one', async () => {
  const [arena, cwd] = [await api.arena(QUICK), scratchFolder()];
  writeFileSync(join(cwd, 'damaged.jsonl'), '{"params": {"level": 0.9}}\n{"params": \n');
  writeFileSync(
    join(cwd, 'script.jsonl'),
    '\ufeff{"params": {"level": 7}}\r\n\r\n{"params": {"level": 0.5}}\r\n',
  );

  expect(await evolve(arena.name, ['--script', 'damaged.jsonl'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('line 2'),
  });
  expect(await evolve(arena.name, ['--script', 'script.jsonl'], { cwd })).toMatchObject({
    code: 0,
    ending: 'done',
    outcomes: ['invalid', 'promoted'],
  });
});

it('searches with no key, in a domain that it knows only by its schema', async () => {
  await api.post('/v1/arenas', {
    name: 'coin',
    domain: 'synthetic',
    champion: { params: { passRate: 0.2 } },
  });

  const report = await evolve('coin', ['--generations', '2', '--cases', '200', '--seed', 'fixed'], {
    env: {},
  });

  expect(report).toMatchObject({ code: 0, proposer: 'search', usage: { calls: 0 } });
  expect(report.champion.params.passRate).toBeGreaterThan(0.4);
});

it("runs one generation on POST /evolve, against the present champion and under the caller's token", async () => {
  const { id } = await agent.get('/v1/me');
  const spent = api.as(
    (await api.post('/v1/tokens', { name: 'spent', role: 'proposer', quota: { trials: 0 } })).token,
  );
  play(
    proposing({ samples_per_arm: 200 }),
    proposing({ max_experiments: 0 }),
    proposing({ max_experiments: 1 }),
  );

  const [first, second] = [await agent.post('/evolve'), await agent.post('/evolve')];

  expect(first).toMatchObject({ verdict: 'promoted', proposer: { id } });
  expect(second).toMatchObject({
    verdict: 'refused',
    receipt: { body: { sides: { champion: first.strategy.id } } },
  });
  expect(gemini.requests[0].body.generationConfig.responseJsonSchema.properties.files).toBeUndefined();
  expect((await spent.send('POST', '/evolve')).body.code).toBe('QUOTA_EXCEEDED');
});

describe('on a private set', () => {
  /** Practice shows a gain up to a skill of 1. The private cases show it only if they are as easy. */
  const privateArena = ({ hardness = 0, ...rest } = {}) =>
    home.arena(api, {
      cases: casesOf(40, (id) => ({ set: 'private', difficulty: hardness + (id + 0.5) / 40 })),
      practiceCases: casesOf(20, () => ({ set: 'practice' })),
      ...rest,
    });
  const proposalsIn = async (arena) => (await api.get(`${arena.path}/proposals`)).items;
  const drafting =
    (arena, cwd = scratchFolder()) =>
    (action, ...args) =>
      heldout(['draft', action, arena.name, ...args], {
        cwd,
        env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: agent.token },
      });
  const saying = (code, text, stream = 'stdout') => ({ code, [stream]: expect.stringContaining(text) });

  it("screens Gemini's edits, shows it the draft, and spends one trial on those that were kept", async () => {
    const arena = await privateArena();
    play(proposing({ skill: 0.5 }, { 'a.txt': 'A' }), proposing({ skill: 0.4 }), proposing({ skill: 0.9 }));

    const report = await evolve(arena.name, ['--generations', '3']);

    expect(report).toMatchObject({
      code: 0,
      outcomes: ['kept', 'dropped', 'kept'],
      trialOutcomes: ['promoted'],
      champion: { params: { skill: 0.9 }, files: { 'a.txt': 'A' } },
      draft: { gain: null },
    });
    expect(await proposalsIn(arena)).toMatchObject([{ name: 'draft of 2 edits' }]);
    expect(gemini.requests.at(-1).input).toMatchObject({
      champion: { params: { skill: 0.5 } },
      edits: [{ outcome: 'dropped', changedKnobs: { skill: 0.4 } }, { outcome: 'kept' }],
    });
    expect(gemini.requests.map(({ raw }) => raw).join()).not.toMatch(/[0-9a-f]{64}/);
  });

  it("has a search edit the draft that the skill's command left", async () => {
    const skill = { type: 'number', minimum: 0, maximum: 1 };
    const config = { strategySchema: { properties: { params: { properties: { skill } } } } };
    const [arena, cwd] = [await privateArena({ config }), scratchFolder()];
    await drafting(arena, cwd)('add', '--set', 'skill=0.9', '--set', 'label=mine');

    const report = await evolve(arena.name, ['--generations', '1', '--candidates', '2', '--cases', '2'], {
      cwd,
    });

    expect(Object.keys(report.generations[0].edit.changedKnobs)).toEqual(['skill']);
    expect(report).toMatchObject({ trialOutcomes: ['promoted'], champion: { params: { label: 'mine' } } });
  });

  it('sends each proposal to trial under --no-stack', async () => {
    const arena = await privateArena();
    play(proposing({ skill: 0.9 }));

    expect((await evolve(arena.name, ['--generations', '1', '--no-stack'])).outcomes).toEqual(['promoted']);
  });

  it('carries a draft that is not worth a trial into the next run, and tells the model only "not promoted"', async () => {
    const [arena, cwd] = [await privateArena({ hardness: 1 }), scratchFolder()];
    play(...[0.4, 0.6, 0.2].map((skill) => proposing({ skill })));
    const run = () => evolve(arena.name, ['--generations', '1'], { cwd });

    const reports = [await run(), await run(), await run()];

    expect(reports).toMatchObject([
      { outcomes: ['kept'], trialOutcomes: [], draft: { isWorthATrial: false } },
      { outcomes: ['kept'], trialOutcomes: ['refused'], stderr: expect.stringContaining('a full run') },
      { outcomes: ['dropped'], trialOutcomes: [], draft: { strategy: { params: { skill: 0.6 } } } },
    ]);
    expect(gemini.requests.at(-1).input.history).toMatchObject([{ verdict: 'not promoted' }]);
  });

  it('stops at the daily limit with its draft, and submits that when the limit allows', async () => {
    const [arena, cwd] = [await privateArena({ policy: { maxDailyTrials: 1 } }), scratchFolder()];
    await agent.ended(await arena.via(agent).propose({ skill: 0 }));
    play(proposing({ skill: 0.9 }));
    const run = () => evolve(arena.name, ['--generations', '1'], { cwd });

    expect(await run()).toMatchObject({
      ...{ code: 0, ending: 'quota', problem: { code: 'QUOTA_EXCEEDED' } },
      draft: { isWorthATrial: true, isOnTrial: false },
    });
    await api.ok('PATCH', `${arena.path}/policy`, { maxDailyTrials: 2 });

    expect(await run()).toMatchObject({ ending: 'done', trialOutcomes: ['promoted'], usage: { calls: 1 } });
  });

  it("has the skill's commands stack edits, and take up a trial after kill -9", async () => {
    const [arena, cwd] = [await privateArena(), scratchFolder()];
    const draft = drafting(arena, cwd);

    expect(await draft('submit')).toMatchObject(saying(2, 'holds no edit', 'stderr'));
    expect(await draft('add', '--set', 'skill=0.4')).toMatchObject(saying(0, 'KEPT'));
    expect(await draft('submit')).toMatchObject(saying(2, 'No trial was spent', 'stderr'));
    expect(await draft('add', '--set', 'skill=0.4')).toMatchObject(saying(10, 'changes nothing'));
    expect(await draft('add', '--set', 'skill=0.9', '--set', 'label=b')).toMatchObject(saying(0, '2 edits'));

    const release = arena.flag(`hold-${arena.name}-b`);
    const killed = startHeldout(['draft', 'submit', arena.name], {
      cwd,
      env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: agent.token },
    });
    await until('it is on trial', async () => (await proposalsIn(arena)).length === 1);
    await killed.kill('SIGKILL');
    release();
    await api.ended((await proposalsIn(arena))[0]);

    expect(await draft('add', '--set', 'skill=1')).toMatchObject(saying(2, 'on trial', 'stderr'));
    expect(await draft('submit')).toMatchObject(saying(0, 'PROMOTED'));
    expect(await proposalsIn(arena)).toHaveLength(1);
  });

  it('starts the draft again after a second "no", and when another champion comes', async () => {
    const arena = await privateArena({ hardness: 1 });
    const draft = drafting(arena);

    await draft('add', '--set', 'skill=0.6');
    expect(await draft('submit')).toMatchObject(saying(10, 'It needs more edits'));
    await draft('add', '--set', 'skill=0.9');
    expect(await draft('submit')).toMatchObject(saying(10, 'holds no edit'));

    await draft('add', '--set', 'skill=0.6');
    await arena.judge({ skill: 2 });
    expect(await draft('show')).toMatchObject({
      ...saying(0, 'holds no edit'),
      stderr: expect.stringContaining('The champion has changed'),
    });
  });

  it('drops an edit that gains, if it breaks a guardrail', async () => {
    const metrics = [CORRECT, { name: 'length', direction: 'min', min: 0, max: 9 }];
    const arena = await privateArena({
      config: { metrics },
      champion: { skill: 0 },
      policy: { guardrails: [{ metric: 'length', maxDrop: 1 }] },
    });

    // A case that it fails gets the worst length.
    expect(await drafting(arena)('add', '--set', 'skill=0.5', '--set', 'wrong=fail')).toMatchObject(
      saying(10, 'breaks the guardrail on length'),
    );
  });

  it('says that it cannot screen without practice cases', async () => {
    const arena = await privateArena({ practiceCases: undefined });
    play(proposing({ skill: 0.9 }));

    expect(await evolve(arena.name, ['--stack'])).toMatchObject(saying(2, 'no practice cases', 'stderr'));
    expect(await evolve(arena.name, ['--generations', '1'])).toMatchObject({
      outcomes: ['promoted'],
      stderr: expect.stringContaining('every generation spends a trial'),
    });
  });
});
