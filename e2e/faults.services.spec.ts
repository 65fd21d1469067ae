import { RandomStream } from '@heldout/scoring';
import { Redis } from 'ioredis';
import { freePort, startFleet } from './support/services';
import { until } from './support/until';

const PROPOSALS = 200;
const ARENAS = ['north', 'south', 'east', 'west'];
const SWEEP = { grid: { samples_per_arm: [20, 60] }, cases: 150_000, seed: 'through the faults' };
const LONG_MS = 240_000;

// The seed fixes the challengers, the order of the faults and their victims. Timing is the machine's own.
const random = new RandomStream(process.env.FAULT_SEED ?? 'faults', 'schedule');

let fleet, gates, workers, viewer;
const accepted = [];

const pickSlot = (processes) => random.below(processes.length);
const startGate = async (port) => Object.assign(await fleet.gate({ port }), { port });

/** As an agent would: any gate, again and again under one key, until one accepts. */
function submit(arena, params, key) {
  let turn = key;
  return until(`proposal ${key} is accepted`, async () => {
    const { api } = gates[turn++ % gates.length];
    const reply = await api
      .send('POST', `/v1/arenas/${arena}/proposals`, { params }, { 'idempotency-key': String(key) })
      .catch(() => null);
    if (reply && ![200, 201, 202, 503].includes(reply.status))
      throw new Error(`Proposal ${key} got ${reply.status}: ${reply.text}`);
    return reply?.status < 300 && reply.body;
  });
}

const FAULTS = {
  async 'a worker is killed'() {
    const slot = pickSlot(workers);
    await workers[slot].kill('SIGKILL');
    workers[slot] = await fleet.worker();
  },

  async 'a gate is killed'() {
    const slot = pickSlot(gates);
    await gates[slot].kill('SIGKILL');
    gates[slot] = await startGate(gates[slot].port);
  },

  async 'a worker freezes past its lock'() {
    const { api } = gates[0];
    const arena = await api.arena({ policy: { rule: 'fixed', maxCases: 60 } });
    const release = arena.flag('hold-a');
    // Under a token of its own, so that it shares its window of shards with no other trial.
    const proposal = await arena
      .via(await api.withRole('proposer'))
      .propose({ level: 0.9, noise: 0.2, label: 'a' });
    // Each worker takes two jobs, so with five active every one of them holds a shard of this trial.
    const isHeldByAll = async () =>
      (await api.get('/v1/fleet')).queues.some(
        ({ name, jobs }) => name.includes('puppet') && jobs.active >= 5,
      );
    await until('every worker holds a shard', isHeldByAll);

    const frozen = workers[pickSlot(workers)];
    frozen.signal('SIGSTOP');
    release();
    const receipt = await arena.receiptOf(proposal);
    frozen.signal('SIGCONT');

    await until('the thawed worker has scored its cases a second time', () => arena.ran('a').length > 60);
    expect(receipt.details.cases).toBe(60);
    expect(await api.replay(arena.name)).toMatchObject({ ok: true, depth: 'scores', receipts: 1 });
  },

  async 'Redis is wiped'() {
    const redis = new Redis(fleet.redis.url);
    await until(
      'Redis holds a shard',
      async () => (await redis.keys('heldout:*:shards-causal-v1:*.*.*')).length > 0,
    );
    await redis.flushall();
    redis.disconnect();
  },

  async 'Redis crashes and restarts'() {
    await fleet.redis.stop();
    await until('a gate notices', async () => (await gates[0].api.send('GET', '/readyz')).status === 503);
    expect((await gates[0].api.send('GET', '/v1/arenas')).status).toBe(200);
    await fleet.redis.start();
  },

  async 'PostgreSQL crashes and restarts'() {
    await fleet.postgres.stop();
    for (const { api } of gates) {
      const replies = [
        await api.send('GET', '/v1/arenas'),
        await api.send('POST', '/v1/arenas/causal/proposals', { params: { replications: 2 } }),
        await api.as(viewer.token).send('GET', '/v1/me'),
        await api.send('GET', '/readyz'),
      ];
      expect(replies.map(({ status, headers }) => [status, headers.get('retry-after')])).toEqual(
        Array(4).fill([503, '2']),
      );
      expect((await api.send('GET', '/healthz')).status).toBe(200);
      expect(await api.get('/metrics')).toContain('heldout_dependency_up{dependency="database"} 0');
    }
    await fleet.postgres.start();
  },
};

const schedule = [...random.shuffled(Object.keys(FAULTS)), ...random.shuffled(Object.keys(FAULTS))];
let sweep;

beforeAll(async () => {
  fleet = await startFleet({
    env: { HELDOUT_JOB_LOCK_MS: '3000', HELDOUT_REQUESTS_PER_MINUTE: '1000000' },
    redisSettings: ['--appendonly', 'yes'],
  });
  gates = await Promise.all([await freePort(), await freePort()].map(startGate));
  workers = await Promise.all([1, 2, 3].map(() => fleet.worker()));
  const { api } = gates[0];
  viewer = await api.withRole('viewer');
  for (const name of ARENAS) {
    await api.post('/v1/arenas', {
      name,
      domain: 'causal',
      policy: { maxCases: 600 },
      champion: { params: { samples_per_arm: 1500 } },
    });
  }
  sweep = await api.post('/v1/arenas/causal/sweeps', SWEEP);
});

it.each(schedule.map((fault, round) => [fault, round]))(
  'takes proposals while %s (round %i), and recovers by itself',
  async (fault, round) => {
    const last = Math.round((PROPOSALS * (round + 1)) / schedule.length);
    const batch = Array.from({ length: last - accepted.length }, (_, offset) => {
      const key = accepted.length + offset;
      // No two thresholds are equal, so no challenger repeats another or the champion.
      return submit(
        random.pick(ARENAS),
        { samples_per_arm: 40 + random.below(600), effect_threshold: 0.151 + key / 1e5 },
        key,
      );
    });

    await batch[random.below(batch.length >> 1)];
    await FAULTS[fault]();
    accepted.push(...(await Promise.all(batch)));

    for (const { api } of [...gates, ...workers])
      await until('it is ready', async () => (await api.send('GET', '/readyz')).status === 200);
  },
  LONG_MS,
);

it(
  'has ended every accepted proposal with one receipt, which counts each case once and replays',
  async () => {
    const { api } = gates[0];
    const ended = [];
    for (const proposal of accepted) ended.push(await api.ended(proposal));

    expect(new Set(accepted.map(({ id }) => id)).size).toBe(PROPOSALS);
    expect(ended.filter(({ status }) => status !== 'decided')).toEqual([]);
    for (const arena of ARENAS) {
      const own = ended.filter((proposal) => proposal.arena === arena).map(({ receiptId }) => receiptId);
      const verdicts = (await api.ledger(arena)).filter(({ kind }) => kind === 'verdict');
      expect(verdicts.map(({ hash }) => hash).sort()).toEqual(own.sort());
      // A replay compares the evidence with cases 0 to n, each run once.
      expect(await api.replay(arena)).toMatchObject({
        ok: true,
        depth: 'scores',
        receipts: own.length,
        openTrials: 0,
      });
    }
    expect(gates.map(({ stderr }) => stderr).join('')).not.toMatch(/"level":"error"|deadlock/);
  },
  LONG_MS,
);

it(
  'has given a sweep that ran through the faults the same bits as an undisturbed one',
  async () => {
    const { api } = gates[1];
    const disturbed = await api.ended(sweep, 'sweeps');

    const undisturbed = await api.ended(await api.post('/v1/arenas/causal/sweeps', SWEEP), 'sweeps');

    expect(disturbed).toMatchObject({ status: 'done', results: undisturbed.results });
  },
  LONG_MS,
);
