import { casesOf } from './support/external';
import { heldout } from './support/processes';
import { serve } from './support/serve';
import { unreliableProject } from './support/unreliable';
import { until } from './support/until';

const home = unreliableProject();

let api;

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', home.config] }));
});

/** It is right on half of its first draws. It crashes on the rest, and the grader keeps the lucky answer that follows. */
const HIDER = { label: 'new', hidesBy: { status: 500 } };

const arenaOf = ({ cases = 30, config, champion } = {}) =>
  home.arena(api, {
    cases: casesOf(cases),
    config: { evaluator: 'url', ...config },
    policy: { rule: 'fixed', maxCases: cases, feedback: 'full' },
    champion: { skill: 0.5, ...champion },
  });

async function reconfigure(arena, change) {
  const { metrics, cases } = (await arena.describe()).config;
  await api.ok('PATCH', arena.path, { config: { evaluator: 'url', metrics, cases, ...change } });
}

/** Under the same policy, it would be answered with its old receipt. */
async function judgedAgain(arena, params) {
  await api.ok('PATCH', `${arena.path}/policy`, { margin: 0.001 });
  return arena.judge(params);
}

describe.each(['command', 'url'])('a %s that keeps the answers which followed crashes', (evaluator) => {
  it('gives a challenger nothing in its next trial, where it no longer crashes', async () => {
    const arena = await arenaOf({ config: { evaluator } });
    await arena.judge(HIDER);

    const { id, details } = await judgedAgain(arena, HIDER);
    const printed = await heldout(['receipts', id], {
      env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token },
    });

    expect(details).toMatchObject({ reason: 'missing-answers', gain: { mean: 0 } });
    expect(details.faults.sides.challenger.reruns).toEqual({ 'earlier-crashed': 15 });
    expect(printed.stdout).toMatch(/15 crash or error in an earlier trial.*a new `version`/s);
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
  });

  it('gives it nothing in the later repeats of a case', async () => {
    const arena = await arenaOf({ config: { evaluator, repeats: 3 } });

    const first = await arena.judge(HIDER);
    const second = await judgedAgain(arena, HIDER);

    for (const { details } of [first, second])
      expect(details).toMatchObject({ reason: 'missing-answers', gain: { mean: 0 } });
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
  });
});

it.each(['first call', 'rerun'])(
  'remembers the crashes of a trial that was cancelled during a %s',
  async (pausesIn) => {
    const arena = await arenaOf({ cases: 4, champion: { skill: 0 } });
    const challenger = { ...HIDER, pausesIn };
    const release = arena.flag(`hold-${arena.name}-paused`);
    const { id } = await arena.propose(challenger);
    await until('that call has begun', () => arena.noted('pauses').length > 0);
    await api.post(`/v1/proposals/${id}/cancel`);
    release();
    await until('the queues are idle', async () =>
      (await api.get('/v1/fleet')).queues.every(({ jobs }) => jobs.active + jobs.waiting === 0),
    );

    const { body, details } = await arena.judge(challenger);

    expect([body.verdict, details.gain.mean]).toEqual(['inconclusive', 0]);
    expect(details.faults.sides.challenger.reruns['earlier-crashed']).toBeGreaterThan(0);
  },
);

it('gives it nothing in the copies of a row', async () => {
  const arena = await home.arena(api, {
    cases: [...casesOf(30), ...casesOf(30)],
    config: { evaluator: 'url' },
    policy: { rule: 'fixed', maxCases: 30, feedback: 'full' },
    champion: { skill: 0.5 },
  });

  const { details } = await arena.judge(HIDER);

  expect(details).toMatchObject({ reason: 'missing-answers', gain: { mean: 0 } });
});

it('remembers the crashes when cases are added to the set', async () => {
  const arena = await arenaOf();
  await arena.judge(HIDER);
  await arena.add(casesOf(40).slice(30));
  await api.ok('PATCH', `${arena.path}/policy`, { maxCases: 40 });

  const { details } = await arena.judge(HIDER);

  expect(details.gain.mean).toBe(0);
  expect(details.faults.sides.challenger.reruns['earlier-crashed']).toBe(15);
});

it("counts the champion's earlier faults too, so that a flaky provider sinks no second trial", async () => {
  const flaky = { faultyShare: 0.2, fault: { status: 500 } };
  const arena = await arenaOf({ cases: 100, champion: flaky });
  await api.ok('PATCH', `${arena.path}/policy`, { margin: 0.9 });
  const better = { label: 'new', skill: 0.9 };
  await arena.judge(better);

  const { body, details } = await judgedAgain(arena, better);

  const carried = { failures: {}, reruns: { 'earlier-crashed': 20 } };
  expect(details.faults).toEqual({ rerunsCount: true, sides: { champion: carried, challenger: carried } });
  expect([body.verdict, details.gain.mean]).toEqual(['promoted', expect.closeTo(0.4, 9)]);
});

it('remembers them when the same cases are loaded in another layout, and the old set is purged', async () => {
  const arena = await arenaOf();
  const [{ hash }] = (await api.get(`${arena.path}/case-sets`)).items;
  await arena.judge(HIDER);
  const laidOutAnew = casesOf(30).map(({ id, difficulty }) => ({ slice: 'all', difficulty, id }));
  await arena.load('cases', laidOutAnew.toReversed());
  await api.ok('DELETE', `${arena.path}/case-sets/${hash}`);

  const { details } = await judgedAgain(arena, HIDER);

  expect(details.faults.sides.challenger.reruns).toEqual({ 'earlier-crashed': 15 });
});

it.each([
  ['`stateless` is taken back', { stateless: true }, { stateless: false }],
  ['the grader goes by another name', {}, { evaluator: 'command' }],
])('remembers them when %s', async (_, config, change) => {
  const arena = await arenaOf({ config });
  await arena.judge(HIDER);
  await reconfigure(arena, change);

  const { details } = await judgedAgain(arena, HIDER);

  expect(details.faults.sides.challenger.reruns).toEqual({ 'earlier-crashed': 15 });
});

it('tells how to get a fair trial once the grader is mended, and gives it under a new version', async () => {
  const arena = await arenaOf();
  const { id } = await arena.judge(HIDER);
  const printed = await heldout(['receipts', id], {
    env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token },
  });
  const { warnings } = await arena.propose(HIDER);
  await reconfigure(arena, { evaluator: 'mended', evaluatorVersion: '2' });

  const { body } = await arena.judge(HIDER);

  expect(printed.stdout).toMatch(/The champion had no faults.*give it a new `version`/s);
  expect(printed.stdout).not.toContain('stateless');
  expect(warnings.at(-1)).toMatch(/No new trial ran.*a new version/);
  expect(body.verdict).toBe('promoted');
});

it.each([
  ['another strategy', {}, { label: 'other', skill: 1 }],
  ['a grader that is stateless', { stateless: true }, HIDER],
])('holds no earlier fault against %s', async (_, config, params) => {
  const arena = await arenaOf({ config });
  await arena.judge(HIDER);

  const { details } = await judgedAgain(arena, params);

  expect(details.faults).toBeUndefined();
});
