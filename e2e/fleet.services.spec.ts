import { unpackJob } from '@heldout/queue';
import { caseAt } from '@heldout/scoring';
import { Redis } from 'ioredis';
import pg from 'pg';
import { followEvents } from './support/event-stream';
import { heldout } from './support/processes';
import { startFleet, startRedis } from './support/services';
import { until } from './support/until';

let fleet, gates, workers, api;

beforeAll(async () => {
  fleet = await startFleet({ env: { HELDOUT_JOB_LOCK_MS: '3000' } });
});

it('refuses to start on an unmigrated database when told not to migrate', async () => {
  const { code, stderr } = await heldout(['gate', '--port', '0', '--no-migrate'], { env: fleet.gateEnv });

  expect([code, stderr]).toEqual([1, expect.stringContaining('heldout migrate')]);
});

it('starts two gates at once on an empty database, and they open one causal arena', async () => {
  gates = await Promise.all([fleet.gate(), fleet.gate()]);
  api = gates[0].api;

  expect((await gates[1].api.ledger('causal')).map(({ kind }) => kind)).toEqual(['arena']);
});

it("keeps a trial's seed out of the queue, and queues its shards again when Redis is wiped", async () => {
  const redis = new Redis(fleet.redis.url);
  const proposal = await api.post('/v1/arenas/causal/proposals', { params: { samples_per_arm: 200 } });
  const job = await until('a shard is queued', async () => (await redis.keys('*causal*.0.1'))[0]);
  const data = await redis.hget(job, 'data');

  await redis.flushall();
  redis.disconnect();
  workers = await Promise.all([fleet.worker({ threads: 1 }), fleet.worker({ threads: 3 })]);

  const { receiptId, verdict } = await api.ended(proposal);
  expect(verdict).toBe('promoted');
  const { seed } = (await api.get(`/v1/receipts/${receiptId}`)).details;
  expect(unpackJob(JSON.parse(data)).seeds[0]).toBe(caseAt(seed, 'trial', 0).seed);
  expect(JSON.stringify(unpackJob(JSON.parse(data))) + data).not.toContain(seed);
  expect((await workers[0].api.send('GET', '/readyz')).status).toBe(200);
});

it('leaves an unbroken chain after forty proposals at once to two gates, each promotion over the champion of its moment', async () => {
  const name = 'crowd';
  await api.post('/v1/arenas', {
    name,
    domain: 'causal',
    champion: { params: { samples_per_arm: 4000 } },
    policy: { maxConcurrentTrials: 8, maxCases: 600 },
  });
  const { champion } = await api.get(`/v1/arenas/${name}`);
  const events = await followEvents(gates[1].api, `?arena=${name}`);

  const proposals = await Promise.all(
    Array.from({ length: 40 }, (_, index) =>
      gates[index % 2].api.post(`/v1/arenas/${name}/proposals`, {
        parent: champion.id,
        params: { samples_per_arm: 3000 - 71 * index },
      }),
    ),
  );
  const ended = await Promise.all(
    proposals.map((proposal, index) => gates[(index + 1) % 2].api.ended(proposal)),
  );

  const ledger = await api.ledger(name);
  const verdicts = ledger.filter(({ kind }) => kind === 'verdict');
  expect(ledger.map(({ seq, prev }) => [seq, prev])).toEqual(
    ledger.map((_, seq) => [seq, ledger[seq - 1]?.hash ?? null]),
  );
  expect(verdicts.map(({ hash }) => hash).sort()).toEqual(ended.map(({ receiptId }) => receiptId).sort());
  let reigning = champion.id;
  for (const { body } of verdicts) {
    expect(body.sides.champion).toBe(reigning);
    if (body.verdict === 'promoted') reigning = body.sides.challenger;
  }
  expect((await api.get(`/v1/arenas/${name}`)).champion.id).toBe(reigning);
  expect(ledger.some(({ body }) => body.cause === 'champion-changed')).toBe(true);
  expect(await api.replay(name)).toMatchObject({ ok: true, depth: 'scores', receipts: 40, openTrials: 0 });

  await events.sees('ledger.verdict', verdicts.at(-1).hash).then(events.close);
  const announced = events.events().filter(({ type }) => type.startsWith('ledger.'));
  expect(announced.map(({ subject }) => subject)).toEqual(ledger.slice(1).map(({ hash }) => hash));
  expect(gates.map(({ stderr }) => stderr).join('')).not.toMatch(/"level":"error"|deadlock/);
}, 240_000);

it('makes one proposal of the same request sent to both gates at once', async () => {
  const arena = await api.arena();
  const send = ({ api }) =>
    api.send('POST', `${arena.path}/proposals`, { params: { level: 0.1 } }, { 'idempotency-key': 'k' });

  const replies = await Promise.all([...gates, ...gates, ...gates].map(send));

  expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
  expect(replies.filter(({ status }) => status === 200)).toHaveLength(5);
});

describe('promotions that race through two gates', () => {
  /** Holds the arena's row until every request waits for it, so that they truly meet. */
  async function race(arena, passes) {
    const sql = new pg.Client(fleet.postgres.url);
    await sql.connect();
    await sql.query('BEGIN');
    await sql.query('SELECT FROM arenas WHERE name = $1 FOR UPDATE', [arena.name]);
    const replies = passes.map(({ id }, index) =>
      gates[index].api.send('POST', `/v1/receipts/${id}/promote`),
    );
    await until('both gates wait for the arena', async () => {
      const { rowCount } = await sql.query('SELECT DISTINCT pid FROM pg_locks WHERE NOT granted');
      return rowCount >= passes.length;
    }).finally(() => sql.end());
    return Promise.all(replies);
  }

  const passed = async (arena, level) => arena.receiptOf(await arena.check({ level }));

  async function expectOnePromotion(arena, { id, body }) {
    const champion = body.sides.challenger;
    const promotions = (await api.ledger(arena.name)).filter(({ kind }) => kind === 'promotion');

    expect(promotions).toMatchObject([{ body: { receipt: id, from: body.sides.champion, champion } }]);
    for (const gate of gates) expect((await gate.api.get(arena.path)).champion.id).toBe(champion);
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, champion });
  }

  it('crown one of two checks that passed, and refuse the other', async () => {
    const arena = await api.arena();
    const passes = [await passed(arena, 0.8), await passed(arena, 0.9)];

    const replies = await race(arena, passes);

    const winner = replies.findIndex(({ status }) => status === 200);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(replies[1 - winner].body.detail).toContain('the champion has changed');
    await expectOnePromotion(arena, passes[winner]);
  });

  it('crown one check once, and give both callers its entry', async () => {
    const arena = await api.arena();
    const pass = await passed(arena, 0.9);

    const replies = await race(arena, [pass, pass]);

    expect(replies.map(({ status, body }) => [status, body.isRepeat]).sort()).toEqual([
      [200, false],
      [200, true],
    ]);
    expect(replies[1].body.entry).toEqual(replies[0].body.entry);
    await expectOnePromotion(arena, pass);
  });
});

it('gives a sweep the same bits on one thread as on four', async () => {
  const sweep = async () =>
    (await api.ended(await api.post('/v1/arenas/causal/sweeps', { cases: 3000, seed: 'same' }), 'sweeps'))
      .results;
  const onFour = await sweep();

  expect(await workers.pop().kill('SIGTERM')).toBe(0);

  expect(await sweep()).toEqual(onFour);
});

it('finishes a trial whose gate and worker were both killed', async () => {
  const arena = await api.arena({ policy: { rule: 'fixed', maxCases: 40 } });
  const release = arena.flag('hold-a');
  const proposal = await arena.propose({ level: 0.9, label: 'a', stopAt: 10 });
  await api.reaches(proposal, ({ progress }) => progress.cases === 10);

  await Promise.all([gates[0].kill(), workers[0].kill()]);
  release();
  await fleet.worker();

  expect((await arena.via(gates[1].api).receiptOf(proposal)).body.verdict).toBe('promoted');
  expect(arena.ran('a').toSorted((a, b) => a - b)).toEqual([...Array(40).keys()]);
  expect(await gates[1].kill('SIGTERM')).toBe(0);
});

it('refuses a Redis that may evict jobs', async () => {
  const { url } = await startRedis('--maxmemory-policy', 'allkeys-lru');

  expect(await heldout(['worker'], { env: { REDIS_URL: url } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('noeviction'),
  });
});
