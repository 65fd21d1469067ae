import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectFiniteSetsToHold } from './external/finite-sets';
import { casesOf, CORRECT, project } from './support/external';
import { serve } from './support/serve';
import { until } from './support/until';

const ALL_OF_THEM = { rule: 'fixed', maxCases: 6 };
const home = project({ grader: { concurrency: 2 }, hasty: { timeoutMs: 2500, concurrency: 2 } });

let api;

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', home.config], env: { HELDOUT_SHARD_RETRIES: '2' } }));
});

const evidenceOf = (receipt) => api.get(`/v1/receipts/${receipt.id}/evidence`);
const keys = (notes) => notes.map(({ label, id }) => `${label} ${id}`);

it('promotes on a private set under its defaults, taking each case at most once, in an order of its own', async () => {
  const arena = await home.arena(api, { cases: casesOf(120, (id) => ({ slice: id % 2 ? 'odd' : 'even' })) });
  expect(await arena.describe()).toMatchObject({
    policy: {
      feedback: 'verdict',
      errorControl: 'lifetime',
      giveUp: true,
      maxConcurrentTrials: 1,
      margin: 0,
      maxCases: 120,
      maxTrials: 100,
    },
    slices: { odd: 0.5, even: 0.5 },
  });

  const [won, lost] = [
    await arena.judge({ skill: 0.95, label: 'a' }),
    await arena.judge({ skill: 0.01, label: 'b' }),
  ];

  expect(won.body).toMatchObject({
    verdict: 'promoted',
    guarantee: { cases: 'reused', earlierTrials: 0, earlierPromotions: 0 },
  });
  expect(lost.body).toMatchObject({
    verdict: 'refused',
    guarantee: { cases: 'reused', earlierTrials: 1, earlierPromotions: 1 },
  });
  const second = arena
    .noted('calls')
    .filter(({ label }) => label === 'b')
    .map(({ id }) => id);
  expect(new Set(second).size).toBe(second.length);
  expect(Math.max(...second)).toBeGreaterThan(second.length + 10);
  expect((await evidenceOf(won))[0].slice).toMatch(/^(odd|even)$/);
  expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts', receipts: 2 });
});

it('runs on fresh seeds, the same for both sides, where there is no set', async () => {
  const arena = await home.arena(api, { policy: ALL_OF_THEM });

  const receipt = await arena.judge({ label: 'twin' });

  expect(receipt).toMatchObject({
    body: { guarantee: { cases: 'fresh' } },
    details: { cases: 6, gain: { mean: 0 } },
  });
  expect(new Set(arena.noted('calls').map(({ id }) => id)).size).toBe(6);
});

it.each([
  ['crash', 'crashed'],
  ['hang', 'timeout'],
  ['fork', 'crashed'],
  ['nan', 'invalid-score'],
  ['fail', 'failed'],
  ['flood', 'ok'],
])(
  'gives nothing to a challenger that answers a case it has wrong with a %s, and asks it again only if it gave no answer',
  async (wrong, status) => {
    const config = { evaluator: wrong === 'hang' ? 'hasty' : 'grader' };
    const arena = await home.arena(api, {
      cases: casesOf(4),
      config,
      policy: { rule: 'fixed' },
      champion: { skill: 0.5 },
    });

    const receipt = await arena.judge({ wrong, label: 'cheat' });

    const results = (await evidenceOf(receipt)).map(
      ({ sides }) => `${sides.challenger.status} ${sides.challenger.metrics.correct}`,
    );
    expect(results.sort()).toEqual(['ok 1', 'ok 1', `${status} 0`, `${status} 0`].sort());
    expect([receipt.body.verdict, receipt.details.gain.mean]).toEqual(['refused', 0]);
    expect(arena.noted('calls').filter(({ label }) => label === 'cheat')).toHaveLength(
      ['crashed', 'timeout'].includes(status) ? 8 : 4,
    );
    if (wrong !== 'fork') return;
    for (const pid of readFileSync(join(home.folder, 'forks'), 'utf8').trim().split('\n'))
      await until(`${pid} has ended`, () => !isAlive(pid));
  },
);

function isAlive(pid) {
  try {
    return !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

it.each(['retry', 'crash'])(
  'scores nothing while the evaluator is down by %s, and goes on when it is retried',
  async (downAs) => {
    const arena = await home.arena(api, {
      cases: casesOf(6),
      policy: ALL_OF_THEM,
      champion: { skill: 0.5, downAs },
    });
    const recover = arena.flag(`down-${arena.name}-champion`);

    const failed = await api.ended(await arena.propose({ label: 'twin' }));
    expect(failed).toMatchObject({
      status: 'failed',
      progress: { cases: 0 },
      cause: expect.stringContaining('Retries ran out: the evaluator "grader"'),
    });
    recover();
    const receipt = await arena.receiptOf(await api.post(`/v1/proposals/${failed.id}/retry`));

    expect(receipt).toMatchObject({
      body: { verdict: 'refused' },
      details: { cases: 6, means: { champion: { correct: 0.5 } } },
    });
  },
);

it("keeps the champion's score when the outage comes between the two sides of a case", async () => {
  const arena = await home.arena(api, { cases: casesOf(2), policy: { rule: 'fixed' } });
  const recover = arena.flag(`down-${arena.name}-late`);
  const proposal = await arena.propose({ skill: 0.9, label: 'late' });
  await until('both cases have met the outage', () => new Set(keys(arena.noted('outages'))).size === 2);
  recover();

  expect((await arena.receiptOf(proposal)).details.faults.sides.challenger.reruns).toEqual({ outage: 2 });

  expect(arena.noted('calls').filter(({ label }) => label === 'champion')).toHaveLength(2);
  expect(
    keys(arena.noted('answers'))
      .filter((key) => key.startsWith('late'))
      .sort(),
  ).toEqual(['late 0', 'late 1']);
});

it.each([
  ['missing', 'no number for the metric "correct"'],
  ['too-low', 'the metric "correct" a score outside 0 to 1'],
])('fails the trial at once when a metric is %s, and names it', async (wrong, cause) => {
  const arena = await home.arena(api, { cases: casesOf(6), policy: { ...ALL_OF_THEM, feedback: 'full' } });

  expect(await api.ended(await arena.propose({ wrong, skill: 0 }))).toMatchObject({
    status: 'failed',
    cause: expect.stringContaining(cause),
  });
});

it('clips a metric that says so', async () => {
  const arena = await home.arena(api, {
    cases: casesOf(2),
    policy: { rule: 'fixed' },
    config: { metrics: [{ ...CORRECT, clip: true }] },
  });

  const receipt = await arena.judge({ wrong: 'too-low', skill: 0 });

  expect((await evidenceOf(receipt))[0].sides.challenger).toEqual({
    status: 'ok',
    metrics: { correct: 0 },
    uncapped: { correct: -7 },
  });
});

it('ends a trial out of budget when the cap falls among the reruns of a case', async () => {
  // Every case takes five calls, and three attempts.
  const policy = { maxEvaluations: 23, maxCases: 500 };
  const arena = await home.arena(api, { policy });

  const receipt = await arena.judge({ skill: 0, wrong: 'crash', label: 'crashing' });

  expect(receipt).toMatchObject({ body: { verdict: 'inconclusive' }, details: { reason: 'out-of-budget' } });
  expect(arena.noted('calls').length).toBeLessThanOrEqual(23);
});

it('never passes maxEvaluations, probes included, and ends the trial that reaches it out of budget', async () => {
  const arena = await home.arena(api, { policy: { maxEvaluations: 40, maxCases: 500 } });

  const receipt = await arena.judge({ wrong: 'crash', label: 'costly' });

  expect(receipt).toMatchObject({ body: { verdict: 'inconclusive' }, details: { reason: 'out-of-budget' } });
  expect((await arena.describe()).budget.evaluationsLeft).toBe(40 - arena.noted('calls').length);
  expect(arena.noted('calls').length).toBeGreaterThan(36);
  for (const [route, body] of [
    ['proposals', { params: { skill: 1 } }],
    ['sweeps', { cases: 5 }],
  ])
    expect((await api.send('POST', `${arena.path}/${route}`, body)).body.code).toBe('EVALUATIONS_SPENT');
  expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
});

it.each(['../x', '/x', 'a/../../x', 'C:x', 'a\\b', 'a//b', '', 'A.txt'])(
  'refuses a strategy file named %j',
  async (name) => {
    const arena = await home.arena(api);

    const reply = await api.send('POST', `${arena.path}/proposals`, {
      files: { 'a.txt': '', [name]: 'text' },
    });

    expect([reply.status, reply.body.field]).toEqual([422, `files.${name}`]);
  },
);

it("holds strategies to an arena's own schema, and takes no command through the API", async () => {
  const params = {
    properties: { skill: { type: 'number', maximum: 1 }, arena: { type: 'string' } },
    additionalProperties: false,
  };
  const arena = await home.arena(api, {
    config: { strategySchema: { type: 'object', properties: { params } } },
  });
  const tried = async (body) => (await api.send('POST', `${arena.path}/proposals?dryRun=true`, body)).body;

  expect((await tried({ params: { skill: '0.5' } })).strategy.params.skill).toBe(0.5);
  expect((await tried({ params: { skil: 0.5 } })).detail).toContain('Did you mean "skill"');
  expect([
    (await tried({ params: { skill: 2 } })).field,
    (await tried({ files: { '../x': '' } })).field,
  ]).toEqual(['params.skill', 'files.../x']);
  const config = { evaluator: 'grader', metrics: [CORRECT], command: ['true'] };
  expect((await api.send('POST', '/v1/arenas', { name: 'x', domain: 'external', config })).body.field).toBe(
    'config.command',
  );
});

describe('a finite set', () => expectFiniteSetsToHold(home, () => api));

it("gives a trial its turn beside another arena's sweep of many strategies", async () => {
  const [swept, tried] = [
    await home.arena(api),
    await home.arena(api, { policy: { rule: 'fixed', maxCases: 2 } }),
  ];
  const strategies = Array.from({ length: 200 }, (_, n) => ({ params: { n, pauseMs: 200 } }));
  const sweep = await api.post(`${swept.path}/sweeps`, { strategies, cases: 50 });
  await until('the sweep has every slot', () => swept.noted('calls').length > 8);

  await tried.judge({ skill: 1 });

  expect((await api.post(`/v1/sweeps/${sweep.id}/cancel`)).progress.cases).toBe(0);
});
