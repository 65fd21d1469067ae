import { casesOf } from './support/external';
import { heldout, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { unreliableProject } from './support/unreliable';
import { until } from './support/until';

const home = unreliableProject();

let api;

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', home.config] }));
});

describe.each(['command', 'url'])('with a %s for a grader', (evaluator) => {
  const arenaOf = (cases, champion, feedback = 'verdict') =>
    home.arena(api, {
      cases: casesOf(cases),
      config: { evaluator },
      policy: { rule: 'fixed', maxCases: cases, feedback },
      champion: { skill: 0.5, ...champion },
    });
  const callsOf = (arena, who) => arena.noted('calls').filter(({ label }) => label === who);
  const SOUND = { label: 'new', faultyShare: 0, blips: [] };

  it.each([
    [{ status: 500 }, 'crashed'],
    [evaluator === 'url' ? { status: 529 } : { retry: 'busy' }, 'outage'],
  ])(
    "promotes no equal challenger when 30%% of the champion's calls end in %j, and says so",
    async (fault, kind) => {
      const arena = await arenaOf(20, { faultyShare: 0.3, fault });

      const { id, body, details } = await arena.judge(SOUND);
      const printed = await heldout(['receipts', id], {
        env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token },
      });

      expect([body.verdict, details.gain.mean]).toEqual(['refused', 0]);
      expect(details.faults.sides.champion).toEqual({ failures: {}, reruns: { [kind]: 6 } });
      expect(printed.stdout).toContain('champion: 6 run again (6 ');
      expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
    },
  );

  it.each([
    ['champion', 0, 'refused'],
    ['challenger', 0.125, 'promoted'],
  ])("records the true gain when the %s's calls in flight fail twice", async (slower, gain, verdict) => {
    const blips = [3, 60];
    const arena = await arenaOf(120, slower === 'champion' && { blips });

    const { body, details } = await arena.judge({
      ...SOUND,
      skill: 0.5 + gain,
      ...(slower === 'challenger' && { blips }),
    });

    expect([body.verdict, details.gain.mean]).toEqual([verdict, gain]);
    expect(details.faults.sides[slower].reruns).toEqual({ crashed: 6 });
  });

  it.each([
    [{ status: 500 }, 'missing-answers'],
    [{ retry: 'unreadable' }, 'missing-answers'],
    [{ metrics: { correct: 2 } }, 'missing-answers'],
    [{ metrics: { correct: null } }, 'below-margin'],
  ])(
    'gives nothing to a challenger that turns its wrong answers into %j, however it retries',
    async (hidesBy, reason) => {
      const arena = await arenaOf(10, {}, 'full');
      let proposal = await api.ended(await arena.propose({ label: 'cheat', hidesBy }));
      while (proposal.status === 'failed')
        proposal = await api.ended(await api.post(`/v1/proposals/${proposal.id}/retry`));

      const { body, details } = await arena.receiptOf(proposal);

      expect(body.verdict).not.toBe('promoted');
      expect([details.reason, details.means.challenger.correct]).toEqual([reason, 0.5]);
      expect(callsOf(arena, 'champion')).toHaveLength(10);
      expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
    },
  );

  it('makes no further call for a sweep of 200 strategies once it is cancelled', async () => {
    const arena = await home.arena(api, { practiceCases: casesOf(4), config: { evaluator } });
    const release = arena.flag(`hold-${arena.name}-swept`);
    const strategies = Array.from({ length: 200 }, (_, index) => ({ params: { label: 'swept', index } }));
    const sweep = await api.post(`${arena.path}/sweeps`, { strategies, cases: 4 });
    await until('every slot is taken', () => callsOf(arena, 'swept').length === 4);

    await api.post(`/v1/sweeps/${sweep.id}/cancel`);
    release();
    await until('the queue is idle', async () =>
      (await api.get('/v1/fleet')).queues.every(
        ({ name, jobs }) => !name.includes(evaluator) || jobs.active === 0,
      ),
    );

    expect(callsOf(arena, 'swept')).toHaveLength(4);
  });
});

describe('a better challenger whose calls failed more often, by chance', () => {
  const arenaOf = ({ cases = casesOf(200), config, policy, failsFor = [10, 10, 10, 10, 10] } = {}) =>
    home.arena(api, {
      cases,
      config: { evaluator: 'url', stateless: true, ...config },
      policy: { giveUp: false, ...policy },
      champion: { skill: 0.8, failsFor },
    });
  const UNLUCKY = { label: 'new', skill: 0.89, failsFor: [7, 10, 10, 10, 10] };

  it.each([
    ['cases', {}],
    ['cases under a command', { config: { evaluator: 'command' } }],
    [
      'groups',
      {
        cases: casesOf(200, (id) => ({ user: id % 100 })),
        config: { groupField: 'user' },
      },
    ],
  ])('is promoted after recounts of its %s, on the scores that it first got', async (_, terms) => {
    const arena = await arenaOf(terms);

    const { id, body, details } = await arena.judge(UNLUCKY);
    const printed = await heldout(['receipts', id], {
      env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token },
    });

    expect([body.verdict, details.gain.mean]).toEqual(['promoted', expect.closeTo(0.09, 9)]);
    expect(arena.noted('answers')).toHaveLength(400 * (1 + details.faults.recounts));
    expect(printed.stdout).toMatch(
      /\d recounts? of every call met \d+0 faults of the challenger, \d+0 of the champion/,
    );
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
  });

  it('gets no recount that maxEvaluations cannot pay for', async () => {
    const arena = await arenaOf({ policy: { maxEvaluations: 800 } });

    const { details } = await arena.judge(UNLUCKY);

    expect([details.reason, details.faults.recounts]).toEqual(['out-of-budget', undefined]);
    expect(arena.noted('answers')).toHaveLength(400);
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
  });

  it('ends out of budget, and does not fail, if outages in a recount use up maxEvaluations', async () => {
    const arena = await arenaOf({ policy: { maxEvaluations: 920 } });

    const { details } = await arena.judge({ ...UNLUCKY, failsFor: [7, 3], fault: { status: 529 } });

    expect([details.reason, details.faults.recounts]).toEqual(['out-of-budget', undefined]);
    expect(arena.noted('answers').length).toBeGreaterThan(400);
  });

  it('is not promoted if it goes on failing more often', async () => {
    const arena = await arenaOf();

    const { details } = await arena.judge({ ...UNLUCKY, failsFor: [7, 7, 7, 7, 7] });

    expect(details).toMatchObject({ reason: 'missing-answers', faults: { rerunsCount: false } });
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
  });

  it('cannot be told from a worse one by what is left of maxEvaluations', async () => {
    const arena = await arenaOf({ policy: { maxEvaluations: 10_000 } });
    const left = async () => (await api.get(arena.path)).budget.evaluationsLeft;
    const proposer = await api.withRole('proposer');

    const charges = [];
    for (const challenger of [{ skill: 0 }, { label: 'close' }]) {
      const before = await left();
      const { id } = await api.ended(
        await arena.via(proposer).propose({ ...UNLUCKY, failsFor: [7, 7, 7, 7, 7], ...challenger }),
      );
      await api.post(`/v1/proposals/${id}/cancel`);
      charges.push(before - (await left()));
    }

    expect(charges).toEqual([2400, 2400]);
  });

  it('cannot be told from a worse one by how long a "no" is held', async () => {
    const arena = await arenaOf({ policy: { rule: 'fixed', maxCases: 200 } });
    const proposer = await api.withRole('proposer');

    const { heldUntil, createdAt, endedAt } = await api.ended(
      await arena.via(proposer).propose({ ...UNLUCKY, skill: 0 }),
    );

    const since = (time) => Date.parse(time) - Date.parse(createdAt);
    expect(arena.noted('answers')).toHaveLength(400);
    expect(since(heldUntil)).toBeGreaterThan(3 * since(endedAt));
  });

  it('has no recount unless its grader is stateless, and is told what would help', async () => {
    const arena = await arenaOf({ config: { stateless: false } });

    const { id } = await arena.judge(UNLUCKY);
    const printed = await heldout(['receipts', id], {
      env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token },
    });

    expect(arena.noted('answers')).toHaveLength(400);
    expect(printed.stdout).toMatch(
      /With its reruns counted, the gain is \+0\.09.*\n.*retry it within your grader/,
    );
  });
});

it('makes one call to a grader that says to wait 180 s, and tells why the proposal waits', async () => {
  const fault = { status: 429, headers: { 'Retry-After': '180' } };
  const arena = await home.arena(api, {
    cases: casesOf(1),
    config: { evaluator: 'url' },
    champion: { faultyShare: 1, fault },
  });

  const submit = startHeldout(['submit', arena.name, '--set', 'skill=1'], {
    env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token },
  });
  await until('it tells of the pause', () => /url\.1 asked for a pause/.test(submit.stderr));
  await submit.kill();

  expect((await api.get(`${arena.path}/proposals`)).items).toMatchObject([{ status: 'running' }]);
  expect(arena.noted('calls')).toHaveLength(1);
});
