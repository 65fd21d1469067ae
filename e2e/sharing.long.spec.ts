import { serve } from './support/serve';
import { until } from './support/until';

// One thread, so that the order in which cases run is the order in which the queue gave them out.
let api;
beforeAll(async () => {
  ({ api } = await serve({ threads: 1, env: { HELDOUT_SHARD_RETRIES: '0' } }));
});

const proposerWith = async (quota) =>
  api.as((await api.post('/v1/tokens', { name: 'agent', role: 'proposer', quota })).token);
const sweepOf = (id) => api.get(`/v1/sweeps/${id}`);
const cancelAll = (kind, works) => Promise.all(works.map(({ id }) => api.post(`/v1/${kind}/${id}/cancel`)));
const slowArena = async (name, policy) => {
  await api.post('/v1/arenas', { name, domain: 'synthetic', config: { waitMs: 20, casesAShard: 1 }, policy });
  return `/v1/arenas/${name}`;
};

describe('the fleet', () => {
  it("runs a trial's shards ahead of a sweep's that were queued first", async () => {
    const arena = await api.arena({ config: { typicalMs: 100 }, policy: { rule: 'fixed', maxCases: 4 } });
    const release = arena.flag('hold-x');
    const sweep = await api.post(`${arena.path}/sweeps`, {
      strategies: [{ params: { label: 'x' } }],
      cases: 4,
    });
    const jobs = async () =>
      (await api.get('/v1/fleet')).queues.find(({ name }) => name.includes('puppet')).jobs;
    await until('the worker is full', async () => (await jobs()).active === 2);
    const proposal = await arena.propose({ level: 0.1, label: 'x' });
    await until('the trial is queued', async () => (await jobs()).waiting === 4);

    release();
    await Promise.all([api.ended(proposal), api.ended(sweep, 'sweeps')]);

    const ran = arena.ran('x');
    // The worker already held these two, and either may reach its new thread first.
    expect(ran.slice(0, 2).sort()).toEqual([0, 1]);
    expect(ran.slice(2)).toEqual([...[0, 1, 2, 3], 2, 3]);
  });

  it('still moves a sweep while trials fill every slot', async () => {
    const arena = await slowArena('crowded', { rule: 'fixed', maxCases: 100_000 });
    const trials = await Promise.all(
      [0.1, 0.2, 0.3, 0.4].map((passRate) => api.post(`${arena}/proposals`, { params: { passRate } })),
    );

    const sweep = await api.ended(await api.post(`${arena}/sweeps`, { cases: 1 }), 'sweeps');

    expect(sweep.status).toBe('done');
    expect((await api.get(`${arena}/proposals?status=running`)).items).toHaveLength(4);
    await cancelAll('proposals', trials);
  });

  it("gives one token's many sweeps no more than a bounded share against another's", async () => {
    const arena = await slowArena('shared');
    const [busy, modest] = [await proposerWith(), await proposerWith()];
    const many = [];
    for (let count = 0; count < 12; count++)
      many.push(await busy.post(`${arena}/sweeps`, { cases: 100_000 }));
    const busyCases = async () =>
      (await api.get(`${arena}/sweeps`)).items.reduce(
        (sum, { status, progress }) => sum + (status === 'running' ? progress.cases : 0),
        0,
      );
    const before = await busyCases();

    await api.ended(await modest.post(`${arena}/sweeps`, { cases: 40 }), 'sweeps');

    // With a window for each sweep, the busy token would have had twelve cases for each of these forty.
    expect((await busyCases()) - before).toBeLessThan(40 * 4);
    expect(many.map(({ status }) => status)).toEqual([
      ...Array(4).fill('running'),
      ...Array(8).fill('queued'),
    ]);
    expect((await sweepOf(many[0].id)).progress.secondsLeft).toBeGreaterThan(100_000 * 0.02);
    await cancelAll('sweeps', many.slice(0, 1));
    expect((await sweepOf(many[4].id)).status).toBe('running');
    await cancelAll('sweeps', many);
  });
});

it("lets tokens take turns at an arena's trial slots", async () => {
  const arena = await api.arena({ policy: { rule: 'fixed', maxCases: 1, maxConcurrentTrials: 1 } });
  const [busy, modest] = [arena.via(await proposerWith()), arena.via(await proposerWith())];
  const release = arena.flag('hold-a');
  const queue = [];
  for (const level of [0.01, 0.02, 0.03, 0.04])
    queue.push(await busy.propose({ level, label: 'a' }, { name: 'busy' }));
  for (const level of [0.05, 0.06]) queue.push(await modest.propose({ level }, { name: 'modest' }));

  release();
  await Promise.all(queue.map((proposal) => api.ended(proposal)));

  const started = (await arena.ledger()).filter(({ kind }) => kind === 'registration');
  expect(started.map(({ body }) => queue.find(({ id }) => id === body.proposalId).name).join(' ')).toBe(
    'busy modest busy modest busy busy',
  );
});

describe('a quota', () => {
  const statusOf = async (caller, path, body) => (await caller.send('POST', path, body)).status;

  it('of trials admits no more than it allows, however many come at once, until an admin raises it', async () => {
    const [arena, agent] = [
      await api.arena({ policy: { rule: 'fixed' } }),
      await proposerWith({ trials: 2 }),
    ];
    const propose = (level) => agent.send('POST', `${arena.path}/proposals?wait=30`, { params: { level } });

    const replies = await Promise.all([0.01, 0.02, 0.03, 0.04].map(propose));

    expect(replies.map(({ body }) => body.code ?? body.status).sort()).toEqual([
      'QUOTA_EXCEEDED',
      'QUOTA_EXCEEDED',
      'decided',
      'decided',
    ]);
    const me = await agent.get('/v1/me');
    expect(me).toMatchObject({ quota: { trials: 2, cases: null }, used: { trials: 2, cases: 48 } });
    await api.ok('PATCH', `/v1/tokens/${me.id}/quota`, { trials: null });
    expect((await propose(0.05)).status).toBe(201);
  });

  it('of cases holds the most that work may use, and charges what it did use', async () => {
    const [arena, agent] = [
      await api.arena({ policy: { maxCases: 90 } }),
      await proposerWith({ cases: 100 }),
    ];
    const release = arena.flag('hold-a');
    const proposal = await arena.via(agent).propose({ level: 1, label: 'a' });

    const tooSoon = await agent.send('POST', `${arena.path}/sweeps`, { cases: 20 });
    release();
    const { details } = await arena.receiptOf(proposal);
    await arena.via(agent).sweep({ cases: 10, grid: { level: [0, 1] } });

    expect([tooSoon.status, tooSoon.headers.get('retry-after')]).toEqual([429, '10']);
    expect((await agent.get('/v1/me')).used).toEqual({ trials: 1, cases: details.cases + 20, bytes: 0 });
    expect(await statusOf(agent, `${arena.path}/sweeps`, { cases: 81 - details.cases })).toBe(429);
  });

  it("is not charged for the gate's own faults", async () => {
    const [arena, agent] = [await api.arena(), await proposerWith({ trials: 1 })];
    arena.flag('outage-a');

    expect((await api.ended(await arena.via(agent).propose({ label: 'a' }))).status).toBe('failed');

    expect(await statusOf(agent, `${arena.path}/proposals?wait=30`, { params: { level: 0 } })).toBe(201);
  });
});
