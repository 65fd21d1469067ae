import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { scrape } from './support/metrics';
import { finished, heldout, scratchFolder, SHIPPED, start } from './support/processes';
import { program, startFleet, startPostgres, startRedis } from './support/services';
import { until } from './support/until';

let fleet, gates, api;

beforeAll(async () => {
  fleet = await startFleet({ redisSettings: ['--appendonly', 'yes'] });
});

async function doctor(env) {
  const { code, stdout } = await heldout(['doctor', '--json'], { env: { ...fleet.gateEnv, ...env } });
  const findings = JSON.parse(stdout).checks.filter(({ status }) => ['fail', 'warn'].includes(status));
  return { code, findings: findings.map(({ part, message }) => `${part}: ${message}`) };
}

const failure = (pattern) => ({ code: 1, findings: [expect.stringMatching(pattern)] });
const workersSeen = (count) =>
  until(`${count} workers are seen`, async () => (await api.get('/v1/fleet')).workers.length === count);

it('has doctor name a database that is not migrated, and then a fleet with no worker', async () => {
  expect(await doctor()).toEqual(failure(/^database: .*heldout migrate/));

  expect((await heldout(['migrate'], { env: fleet.gateEnv })).code).toBe(0);
  gates = await Promise.all([fleet.gate(), fleet.gate()]);
  api = gates[0].api;

  expect(await doctor()).toEqual(failure(/^workers: No gate has heard/));
});

it('never gives a worker a shard of a domain version that it lacks, and doctor says why the shard waits', async () => {
  const arena = await api.arena();
  const waiting = await arena.propose({ level: 0.9 });
  const lacking = await fleet.worker({
    entry: SHIPPED,
    env: { REDIS_URL: fleet.redis.url, HELDOUT_METRICS_TOKEN: 'scrape' },
  });
  await workersSeen(1);

  await api.ended(await api.post('/v1/arenas/causal/proposals', { params: { samples_per_arm: 200 } }));

  expect(await api.get(`/v1/proposals/${waiting.id}`)).toMatchObject({
    status: 'running',
    progress: { cases: 0 },
  });
  expect(await doctor()).toEqual(failure(/^workers: .*shards-puppet-v1/));
  expect((await scrape(lacking.api.as('scrape')))('heldout_worker_cases_total')).toBeGreaterThan(0);
  expect((await lacking.api.send('GET', '/metrics')).status).toBe(401);
  const [, tokenless] = await Promise.all([lacking.kill('SIGTERM'), fleet.worker()]);
  expect(await tokenless.api.send('GET', '/metrics')).toMatchObject({
    status: 401,
    text: expect.stringContaining('Start this process with HELDOUT_METRICS_TOKEN'),
  });
  expect((await api.ended(waiting)).verdict).toBe('promoted');
  await workersSeen(1);
  expect(await doctor({ HELDOUT_URL: api.url })).toEqual({ code: 0, findings: [] });
});

it('has doctor name an evicting Redis, the wrong key and a disabled guard', async () => {
  const wrongKey = join(scratchFolder(), 'key.pem');
  await heldout(['keys', 'generate', wrongKey]);
  const evicting = await startRedis('--maxmemory-policy', 'allkeys-lru', '--appendonly', 'yes');
  const sql = new pg.Pool({ connectionString: fleet.postgres.url });

  await sql.query('ALTER TABLE evidence DISABLE TRIGGER append_only');
  const report = await doctor({ REDIS_URL: evicting.url, HELDOUT_SIGNING_KEY_FILE: wrongKey });
  await sql.query('ALTER TABLE evidence ENABLE TRIGGER append_only').finally(() => sql.end());

  const patterns = [
    /^database: .*append_only on evidence/,
    /^key: .*which the file lacks/,
    /^redis: .*allkeys-lru/,
  ];
  expect(report).toEqual({ code: 1, findings: patterns.map((pattern) => expect.stringMatching(pattern)) });
});

it('counts each verdict and each case once, summed over two gates', async () => {
  const arena = await api.arena({ policy: { rule: 'fixed' } });

  await Promise.all(
    Array.from({ length: 12 }, (_, index) => arena.via(gates[index % 2].api).judge({ level: index / 100 })),
  );

  const reads = await Promise.all(gates.map((gate) => scrape(gate.api)));
  const summed = (name) => reads.reduce((sum, read) => sum + read(name, { arena: arena.name }), 0);
  expect([summed('heldout_verdicts_total'), summed('heldout_cases_total')]).toEqual([12, 12 * 24]);
});

it('rotates the key on one gate while both go on signing', async () => {
  const staleKey = join(scratchFolder(), 'key.pem');
  copyFileSync(fleet.gateEnv.HELDOUT_SIGNING_KEY_FILE, staleKey);
  const stale = await fleet.gate({ env: { HELDOUT_SIGNING_KEY_FILE: staleKey } });
  const arena = await api.arena({ policy: { rule: 'fixed' } });
  await heldout(['keys', 'generate', fleet.gateEnv.HELDOUT_SIGNING_KEY_FILE, '--append']);
  const judgeSome = (from) =>
    Promise.all(
      Array.from({ length: 8 }, (_, index) =>
        arena.via(gates[index % 2].api).judge({ level: (from + index) / 100 }),
      ),
    );

  const [, { keyId }] = await Promise.all([judgeSome(0), api.post('/v1/keys/rotate')]);
  expect(await doctor({ HELDOUT_URL: stale.api.url })).toEqual(failure(/^gate: .*lacks the key/));
  await stale.kill('SIGTERM');
  await judgeSome(10);

  expect(await api.verify(arena.name)).toMatchObject({
    ok: true,
    receipts: 16,
    keyId,
    earlierKeyIds: [expect.any(String)],
  });
});

it('restores a backup taken in mid-trial onto new servers, where the trial ends and every receipt replays', async () => {
  const backup = scratchFolder();
  const arena = await api.arena({ policy: { rule: 'fixed', maxCases: 40 } });
  const earlier = await arena.judge({ level: 0.5 });
  const release = arena.flag('hold-a');
  const proposal = await arena.propose({ level: 0.9, label: 'a', stopAt: 1 });
  const run = async (name, ...args) =>
    expect(await finished(start(program(name), args, { cwd: backup }))).toMatchObject({ code: 0 });

  await run('pg_dump', '--format=custom', '--file=heldout.dump', fleet.postgres.url);
  copyFileSync(fleet.gateEnv.HELDOUT_SIGNING_KEY_FILE, join(backup, 'key.pem'));
  await Promise.all([...gates.map((gate) => gate.kill()), fleet.postgres.stop(), fleet.redis.stop()]);
  release();

  const [postgres, redis] = await Promise.all([startPostgres(), startRedis('--appendonly', 'yes')]);
  await run('pg_restore', '--no-owner', '--exit-on-error', `--dbname=${postgres.url}`, 'heldout.dump');
  const env = {
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    HELDOUT_SIGNING_KEY_FILE: join(backup, 'key.pem'),
  };
  [{ api }] = await Promise.all([fleet.gate({ env }), fleet.worker({ env: { REDIS_URL: redis.url } })]);

  expect(await api.get(`/v1/receipts/${earlier.id}`)).toEqual(earlier);
  expect(await api.ended(proposal)).toMatchObject({
    status: 'cancelled',
    cause: expect.stringContaining('restored'),
  });
  await api.post(`${arena.path}/review`, { lostTrials: 0 });
  expect((await arena.via(api).judge({ level: 0.95 })).body.verdict).toBe('promoted');
  expect(await api.replay(arena.name)).toMatchObject({
    ok: true,
    depth: 'scores',
    receipts: 2,
    openTrials: 0,
  });
  expect((await doctor(env)).code).toBe(0);
});
