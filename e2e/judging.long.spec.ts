import { casesOf, CORRECT } from './support/external';
import { measuredProject } from './support/measured';
import { heldout, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { until } from './support/until';

const COST = { name: 'cost', direction: 'min' };
const OPEN = { feedback: 'full', errorControl: 'per-trial' };
const home = measuredProject();

let api, auditor;

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', home.config] }));
  auditor = startHeldout(['auditor'], {
    env: {
      HELDOUT_URL: api.url,
      HELDOUT_TOKEN: (await api.post('/v1/tokens', { name: 'auditor', role: 'auditor', seesScores: true }))
        .token,
    },
  });
  await until('a worker has said what it has', async () => (await api.get('/v1/fleet')).workers.length > 0);
});
afterAll(() => auditor.kill());

const cli = (...args) => heldout(args, { env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token } });
const callsIn = (arena, label) =>
  home.calls.filter((call) => call.arena === arena.name && call.label === label);

/** That the export verifies, and that the auditor has computed the receipt again. Returns it as the command prints it. */
async function checked(arena, { id }) {
  expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
  const audit = await until('it is audited', async () => (await api.get(`/v1/receipts/${id}`)).audits[0]);
  expect({ ...audit.body.computed, ...audit.details?.computed }).toMatchObject({
    outcome: 'concur',
    depth: 'verdicts',
  });
  return (await cli('receipts', id)).stdout;
}

describe('a repeatable evaluator', () => {
  const FULL_RUN = { ...OPEN, rule: 'fixed', maxCases: 120, margin: 0.02 };
  async function warmed(policy = FULL_RUN) {
    const arena = await home.arena(api, {
      cases: casesOf(120),
      config: { evaluator: 'repeatable' },
      policy: FULL_RUN,
      champion: { skill: 0.5 },
    });
    await arena.judge({ label: 'first' });
    await api.ok('PATCH', `${arena.path}/policy`, policy);
    return arena;
  }

  it('runs the champion on a few cases only, gives the same verdict, and marks each reused score', async () => {
    const arena = await warmed();

    const receipt = await arena.judge({ label: 'worse', skill: 0.4 });

    expect(callsIn(arena, undefined)).toHaveLength(120 + 3);
    expect(receipt.details).toMatchObject({
      gain: { mean: expect.closeTo(-0.1) },
      kept: { reused: 117, rechecked: 3, drifted: 0 },
    });
    const evidence = await api.get(`/v1/receipts/${receipt.id}/evidence`);
    expect(evidence.filter(({ sides }) => sides.champion.kept.reused)).toHaveLength(117);
    expect(await checked(arena, receipt)).toContain('117 scores of earlier trials reused');
  });

  it.each(['fixed', 'sequential'])(
    "promotes only on fresh scores under the %s rule, and then keeps the new champion's",
    async (rule) => {
      const arena = await warmed({ rule });

      const won = await arena.judge({ label: 'better', skill: 0.9 });
      const next = await arena.judge({ label: 'next', skill: 0.9 - 1e-9 });

      expect([won.body.verdict, won.details.kept.reused]).toEqual(['promoted', 0]);
      expect(
        new Set(
          callsIn(arena, undefined)
            .slice(120)
            .map(({ id }) => id),
        ).size,
      ).toBeGreaterThanOrEqual(won.details.cases);
      expect(next.details.kept.reused).toBeGreaterThan(0);
      await checked(arena, won);
    },
  );

  it('promotes nobody on a drift that its checks miss, drops the store, and says so', async () => {
    const arena = await warmed();
    home.drift[arena.name] = 0.05;

    const receipt = await arena.judge({ label: 'useless' });
    const later = await arena.judge({ label: 'useless too' });

    expect([receipt.body.verdict, receipt.details.gain.mean]).toEqual(['refused', 0]);
    expect(callsIn(arena, 'useless')).toHaveLength(120);
    expect(await checked(arena, receipt)).toContain('6 of 120 kept scores had DRIFTED');
    expect(later.details).toMatchObject({ gain: { mean: 0 }, kept: { reused: 117, drifted: 0 } });
  });

  it('keeps scores by case, so added cases do not cost the old ones theirs, and by config', async () => {
    const arena = await warmed();

    await arena.add([{ id: 'new', difficulty: 0.1 }]);
    const onMore = await arena.judge({ label: 'second' });
    await api.ok('PATCH', arena.path, {
      config: { ...(await arena.describe()).config, metrics: [{ ...CORRECT, max: 2 }] },
    });
    const reconfigured = await arena.judge({ label: 'third' });

    expect(onMore.details.kept.reused + onMore.details.kept.rechecked).toBe(120);
    expect(reconfigured.details.kept).toBeUndefined();
  });

  it.each([
    ['grader', 0, 'Give the evaluator "repeatable: true"'],
    ['repeatable', 0, 'scores are kept'],
    ['repeatable', 2, 'its scores varied'],
  ])('is found by plan: %s with a noise of %d', async (evaluator, noise, advice) => {
    const arena = await home.arena(api, {
      cases: casesOf(120),
      config: { evaluator },
      champion: { skill: 0.5, noise },
    });

    expect((await cli('plan', arena.name)).stdout).toContain(advice);
  });
});

it('averages repeats within a case, in trials and in sweeps', async () => {
  const arena = await home.arena(api, {
    cases: casesOf(40, (id) => ({ doc: id % 20 })),
    practiceCases: casesOf(5, (id) => ({ id: `p${id}`, note: 'practice' })),
    config: { repeats: 3, groupField: 'doc' },
    policy: { ...OPEN, rule: 'fixed' },
  });

  const receipt = await arena.judge({ label: 'new', skill: 1 });
  const sweep = await arena.sweep({ strategies: [{ params: { label: 'swept' } }], cases: 5 });

  expect(new Set(callsIn(arena, 'new').map(({ seed }) => seed)).size).toBe(120);
  expect(receipt.details).toMatchObject({ cases: 20, repeats: 3, gain: { mean: expect.closeTo(0.7) } });
  expect([sweep.results[0].cases, callsIn(arena, 'swept').length]).toEqual([5, 15]);
  expect(await checked(arena, receipt)).toContain('mean of 3 seeds');
});

it('claims only a preference from a pairwise judge, and none from one that always takes the first', async () => {
  const arena = await home.arena(api, {
    config: { evaluator: 'judge', metrics: [{ name: 'taste', direction: 'max' }] },
    policy: { maxCases: 200, margin: 0.2 },
  });

  const equal = await arena.judge({ label: 'equal' });
  const sweep = await arena.sweep({
    strategies: [{ params: { skill: 0.9 } }, { params: { skill: 0 } }],
    cases: 10,
  });
  const better = await arena.judge({ skill: 0.9 });

  const { won, lost, firstWon } = equal.details.preference;
  expect([equal.body.verdict === 'promoted', won > 0, lost > 0, firstWon]).toEqual([
    false,
    true,
    true,
    won + lost,
  ]);
  expect(sweep.results.map(({ means }) => means.taste)).toEqual([1, -1]);
  expect(JSON.parse((await cli('plan', arena.name, '--json')).stdout).pilot.spreadBetweenRuns).toBe(1);
  expect(await checked(arena, better)).toMatch(
    /PROMOTED.*the judge prefers it.*preference over champion \w{12}, and over no other/s,
  );
});

describe('a metric with no bounds', () => {
  const config = { metrics: [COST, CORRECT] };

  it("is capped by the champion's practice run, on the ledger, and again for each new champion", async () => {
    const practiceCases = casesOf(100, (id) => ({ id: `p${id}`, note: 'practice' }));
    const arena = await home.arena(api, { cases: casesOf(300), practiceCases, config });

    const halved = await arena.judge({ cost: 0.5 });
    await api.ok('PATCH', arena.path, { config: { ...(await arena.describe()).config, caps: undefined } });
    const again = await arena.judge({ cost: 0.25 });

    expect([halved.body.verdict, halved.details.cases <= 100]).toEqual(['promoted', true]);
    expect([halved, again].map(({ details }) => details.caps.cost.max)).toEqual([1900, 910]);
    const capped = (await arena.ledger()).filter(({ body }) => body.by?.id === 'gate' && body.config?.caps);
    expect(capped.map(({ body }) => body.config.caps.champion)).toEqual(
      [halved, again].map(({ body }) => body.sides.champion),
    );
    expect(await checked(arena, again)).toContain('cost within 0 to 910');
  });

  it("keeps a repeatable champion's scores through a change of cap, and caps them anew", async () => {
    const arena = await home.arena(api, {
      cases: casesOf(100),
      practiceCases: casesOf(50, () => ({ note: 'practice' })),
      config: { ...config, evaluator: 'repeatable' },
      policy: { ...OPEN, rule: 'fixed', maxCases: 100 },
    });
    await arena.judge({ cost: 0.5 });

    const { details } = await arena.judge({ cost: 0.6 });

    expect(details).toMatchObject({ kept: { reused: 98, drifted: 0 }, means: { champion: { cost: 500 } } });
  });

  it('is capped only once from private cases, since each new cap could tell something of them', async () => {
    const arena = await home.arena(api, { cases: casesOf(300), config });

    const receipts = [await arena.judge({ cost: 0.5 }), await arena.judge({ cost: 0.1 })];

    expect(new Set(receipts.map(({ details }) => details.caps.cost.max)).size).toBe(1);
  });

  it('has a plan and a sweep before it has a cap, in which a failure is no huge number', async () => {
    const arena = await home.arena(api, { config, champion: { failsAbove: 0.8 } });

    const { results } = await arena.sweep({ cases: 60, seed: 1 });

    expect([results[0].failures > 0, results[0].means.cost < 1300]).toEqual([true, true]);
    expect((await cli('plan', arena.name)).stdout).toContain('"cost" has no cap yet');
  });

  it('fails the proposal, with the cause, if the champion gives no score', async () => {
    const arena = await home.arena(api, { config, champion: { failsAbove: -1 } });

    expect(await api.ended(await arena.propose({ cost: 0.5 }))).toMatchObject({
      status: 'failed',
      cause: expect.stringContaining('failed every case'),
    });
  });
});

describe('classes that weigh equally', () => {
  const cases = casesOf(400, (id) => ({ label: id % 20 === 0 ? 'yes' : 'no' }));
  const arenaWith = (config, rows = cases) =>
    home.arena(api, { cases: rows, config, policy: OPEN, champion: { skill: 0.8 } });

  it('refuse a classifier that never says yes, which plain accuracy promotes', async () => {
    const [plain, balanced] = [await arenaWith({}), await arenaWith({ balanceField: 'label' })];

    const verdicts = [await plain.judge({ says: 'no' }), await balanced.judge({ says: 'no' })].map(
      ({ body }) => body.verdict,
    );
    const better = await balanced.judge({ skill: 1 });

    expect(verdicts.map((verdict) => verdict === 'promoted')).toEqual([true, false]);
    expect(better.body.verdict).toBe('promoted');
    expect(await checked(balanced, better)).toMatch(/each weighs the same: no \(/);
  });

  it('are weighed so by plan', async () => {
    const arena = await home.arena(api, {
      cases,
      config: { balanceField: 'label' },
      champion: { says: 'no' },
    });

    const { pilot, notes } = JSON.parse((await cli('plan', arena.name, '--json')).stdout);

    expect([pilot.mean, notes[0]]).toEqual([0.5, expect.stringContaining('tell about as much as 76')]);
  });

  it.each([
    [[...cases, { id: 'bare' }], 'line 401 has no class'],
    [cases.filter(({ label }) => label === 'no'), 'the same class'],
  ])('need a class on every case, and two classes', async (rows, why) => {
    await expect(arenaWith({ balanceField: 'label' }, rows)).rejects.toThrow(why);
  });
});

describe('several ways to win', () => {
  const ways = [
    { name: 'better', metric: 'correct' },
    { name: 'cheaper', metric: 'cost', guardrails: [{ metric: 'correct', maxDrop: 0.015 }] },
  ];
  const arenaOf = (feedback) =>
    home.arena(api, {
      cases: casesOf(200),
      config: { metrics: [CORRECT, { ...COST, min: 0, max: 2000 }] },
      policy: { rule: 'fixed', maxCases: 200, margin: 0.02, feedback, ways },
      champion: { skill: 0.9 },
    });

  it.each(['full', 'verdict'])('let no small drops add up, under feedback %s', async (feedback) => {
    const arena = await arenaOf(feedback);
    const cheaper = { skill: 0.89, cost: 0.5 };

    const unnamed = await arena.judge(cheaper);
    const first = await arena.judge(cheaper, { way: 'cheaper' });
    const second = await arena.judge({ skill: 0.88, cost: 0.25 }, { way: 'cheaper' });
    const third = await cli('submit', arena.name, '--way', 'cheaper', '--set', 'cost=0.25');

    expect([unnamed, first, second].map(({ body }) => [body.way, body.verdict])).toEqual([
      ['better', 'refused'],
      ['cheaper', 'promoted'],
      ['cheaper', 'refused'],
    ]);
    expect([second.details.guardrail.against, second.body.sides.best]).toEqual([
      'best',
      first.body.sides.champion,
    ]);
    expect(third.stdout).toMatch(/^PROMOTED.*cheaper, by a gain in cost.*best champion so far/s);
    await checked(arena, first);
  });

  it('must each guard the primary metric', async () => {
    const { status, body } = await api.send('PATCH', `${(await arenaOf('full')).path}/policy`, {
      ways: [{ name: 'cheap', metric: 'cost' }],
    });

    expect([status, body.field]).toEqual([422, 'ways.0.guardrails']);
  });

  it('refuse a way that the policy lacks, and name those that it has', async () => {
    const { status, body } = await api.send('POST', `${(await arenaOf('full')).path}/proposals`, {
      params: { cost: 2 },
      way: 'faster',
    });

    expect([status, body.field, body.hint]).toEqual([422, 'way', 'It has: better, cheaper.']);
  });
});

it('hides every new kind of evidence from a proposer under feedback: verdict', async () => {
  const cases = casesOf(100, (id) => ({ label: id % 2 ? 'yes' : 'no' }));
  const configs = [
    { evaluator: 'judge', repeats: 2 },
    { evaluator: 'repeatable', balanceField: 'label' },
  ];
  for (const config of configs) {
    const arena = await home.arena(api, { cases, config });
    await arena.judge({ label: 'first' });
    const { id, details } = await arena.judge({ skill: 0.95 });
    const proposer = await api.withRole('proposer', [arena.name]);

    const seen = JSON.stringify(
      await Promise.all(
        [`/v1/receipts/${id}`, `${arena.path}/export`, `${arena.path}/lineage`].map((path) =>
          proposer.get(path),
        ),
      ),
    );

    expect(JSON.stringify(details)).toMatch(/firstWon|rechecked/);
    expect(seen).not.toMatch(/firstWon|judged|rechecked|classes/);
    expect((await proposer.send('GET', `/v1/receipts/${id}/evidence`)).status).toBe(403);
  }
});
