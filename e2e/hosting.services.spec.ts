import { readFileSync } from 'node:fs';
import { createServer } from 'node:tls';
import { keyPrefixOf, RedisServer } from '@heldout/queue';
import { openDatabase, postgresPool } from '@heldout/store';
import { Queue } from 'bullmq';
import { casesOf, project } from './support/external';
import {
  makeCertificates,
  portOf,
  startCluster,
  startPgBouncer,
  startSentinel,
  startTlsPostgres,
  startTlsRedis,
  tell,
} from './support/hosting';
import { heldout } from './support/processes';
import { freePort, startFleet } from './support/services';
import { makeTeam, startTeamsWorker } from './support/teams';
import { until } from './support/until';

const CASES = 60;

let running = [];
afterEach(async () => {
  await Promise.all(running.map((process) => process.kill('SIGKILL')));
  running = [];
});

async function runOn({ env, ...servers } = {}) {
  const fleet = await startFleet({ env: { HELDOUT_JOB_LOCK_MS: '3000', ...env }, ...servers });
  const [gate, worker] = (running = await Promise.all([fleet.gate(), fleet.worker()]));
  return { fleet, gate, worker, api: gate.api };
}

async function doctor(env) {
  const { checks } = JSON.parse((await heldout(['doctor', '--json'], { env })).stdout);
  return checks.filter(({ status }) => status === 'fail').map(({ message }) => message);
}

const readiness = async ({ api }) => (await api.send('GET', '/readyz')).status;

/** Holds three trials in mid-run while `meanwhile` happens. Each must end in one receipt that counts each case once. */
async function expectTrialsToEnd(api, meanwhile = () => {}) {
  const arena = await api.arena({ policy: { rule: 'fixed', maxCases: CASES } });
  const release = arena.flag('hold-a');
  const proposals = await Promise.all(
    [0.01, 0.02, 0.03].map((level) => arena.propose({ level, label: 'a' })),
  );
  await until('a worker holds a shard', async () =>
    (await api.get('/v1/fleet')).queues.some(({ name, jobs }) => name.includes('puppet') && jobs.active > 0),
  );
  await meanwhile();
  release();

  for (const proposal of proposals) expect((await arena.receiptOf(proposal)).details.cases).toBe(CASES);
  expect(await api.replay(arena.name)).toMatchObject({
    ok: true,
    depth: 'scores',
    receipts: 3,
    openTrials: 0,
  });
}

it('runs behind PgBouncer and on a three-shard Redis Cluster', async () => {
  const [postgres, redis] = await Promise.all([startPgBouncer(), startCluster()]);
  const { fleet, api } = await runOn({ postgres, redis });

  await expectTrialsToEnd(api);
  const [team, home] = [await makeTeam(fleet, api, 'acme'), project()];
  running.push(await startTeamsWorker(fleet, team, home.config));
  const arena = await home.arena(team.admin, { cases: casesOf(20), policy: { rule: 'fixed' } });

  expect((await arena.judge({ skill: 0.9 })).body.verdict).toBe('promoted');
  expect(await doctor(fleet.gateEnv)).toEqual([]);
  for (const { url } of redis.shards) expect(await doctor({ REDIS_URL: url })).toEqual([]);
});

it("limits each idle transaction, and leaves no setting on a pooler's connection", async () => {
  const pool = postgresPool((await startPgBouncer()).url, () => {});
  const db = openDatabase(pool);
  const limitIn = async (client) =>
    (await client.$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS it`)[0].it;

  const limits = [await db.$transaction(limitIn), await limitIn(db)];
  await pool.end();

  expect(limits).toEqual(['1min', '0']);
});

describe('over TLS with a private CA', () => {
  let certificates, postgres, redis;
  beforeAll(async () => {
    certificates = await makeCertificates();
    [postgres, redis] = await Promise.all([startTlsPostgres(certificates), startTlsRedis(certificates)]);
  });

  it('runs trials once it is given the CA', async () => {
    const { api } = await runOn({
      postgres: { url: `${postgres.url}?sslmode=verify-full` },
      redis,
      env: { NODE_EXTRA_CA_CERTS: certificates.ca },
    });

    await expectTrialsToEnd(api);
  });

  it('reads sslmode as psql does, and trusts no Redis that it cannot verify', async () => {
    const outcomeOf = async (query) => {
      const pool = postgresPool(`${postgres.url}?${query}`, () => {});
      return pool
        .query('SELECT 1')
        .then(
          () => 'connected',
          ({ message }) => message,
        )
        .finally(() => pool.end());
    };
    const stranger = await makeCertificates();

    expect(await outcomeOf('sslmode=require')).toBe('connected');
    expect(await outcomeOf(`sslmode=verify-full&sslrootcert=${certificates.ca}`)).toBe('connected');
    expect(await outcomeOf(`sslmode=require&sslrootcert=${stranger.ca}`)).toMatch(/certificate/);
    expect(await outcomeOf('sslmode=verify-full')).toMatch(/certificate/);
    expect(await outcomeOf('sslmode=disable')).toMatch(/no encryption/);
    expect(await doctor({ REDIS_URL: redis.url })).toEqual([
      expect.stringMatching(/^REDIS_URL.*certificate/),
    ]);
  });

  it("sends Redis the server's name", async () => {
    const names = [];
    const port = await freePort();
    const server = createServer({
      cert: readFileSync(certificates.cert),
      key: readFileSync(certificates.key),
      SNICallback(name, done) {
        names.push(name);
        done(null);
      },
    }).listen(port, '127.0.0.1');

    await expect(RedisServer.at(`rediss://localhost:${port}`)).rejects.toThrow(/certificate/);
    server.close();

    expect(names).toEqual(['localhost']);
  });
});

it('follows a Sentinel failover in mid-trial', async () => {
  const redis = await startSentinel();
  const { gate, worker, api } = await runOn({ redis });

  await expectTrialsToEnd(api, () => redis.primary.stop());

  expect(await tell(redis.replica, 'role')).toMatch(/^master/);
  for (const each of [gate, worker]) await until('it is ready', async () => (await readiness(each)) === 200);
  expect(await doctor({ REDIS_URL: redis.sentinel.url })).toEqual([expect.stringContaining('?master=')]);
});

it('is not ready on a demoted primary or a stopped one, and goes on once it takes writes', async () => {
  const { fleet, gate, worker, api } = await runOn();

  await expectTrialsToEnd(api, async () => {
    await tell(fleet.redis, 'replicaof', '127.0.0.1', String(await freePort()));
    expect([await readiness(gate), await readiness(worker)]).toEqual([503, 503]);
    expect(await doctor({ REDIS_URL: fleet.redis.url })).toEqual([expect.stringContaining('READONLY')]);
    await tell(fleet.redis, 'replicaof', 'no', 'one');
  });

  const board = async () => (await api.send('GET', '/admin/queues/api/queues')).status;
  expect(await board()).toBe(200);
  await fleet.redis.stop();
  expect(await board()).toBe(503);
});

it('has doctor name a gate and a worker on different Redis databases', async () => {
  const fleet = await startFleet();
  running = await Promise.all([fleet.gate(), fleet.worker({ env: { REDIS_URL: `${fleet.redis.url}/3` } })]);

  for (const REDIS_URL of [fleet.redis.url, `${fleet.redis.url}/3`])
    expect(await doctor({ REDIS_URL })).toEqual([
      expect.stringMatching(/gate.*database 0.*worker database 3/),
    ]);
});

it("leaves a later release's jobs for a process that can read them", async () => {
  const { fleet, api } = await runOn();
  const connection = { host: '127.0.0.1', port: Number(portOf(fleet.redis)) };

  for (const [queueName, format] of [
    ['results', 'result/2'],
    ['shards-causal-v1', 'shard/2'],
  ]) {
    const queue = new Queue(queueName, { connection, prefix: keyPrefixOf('common') });
    const { id } = await queue.add(format, { novel: true });
    await until(
      'it was put back and offered again',
      async () => (await queue.getJob(id)).attemptsStarted > 1,
    );
    expect(await queue.getJob(id)).toMatchObject({ data: { novel: true }, attemptsMade: 0 });
    await queue.close();
  }

  await expectTrialsToEnd(api);
});
