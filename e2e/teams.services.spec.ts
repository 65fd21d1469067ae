import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HeldoutClient } from '@heldout/client';
import { keyPrefixOf } from '@heldout/queue';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { followEvents } from './support/event-stream';
import { casesOf, project } from './support/external';
import { fileArena, fileProject, idOf, modelOf, sendBlob } from './support/files';
import { heldout, scratchFolder } from './support/processes';
import { startReceiver } from './support/receiver';
import { startFleet, startS3 } from './support/services';
import { makeTeam, startTeamsWorker } from './support/teams';
import { until } from './support/until';

const FIXED = { policy: { rule: 'fixed' } };
const homes = { red: project(), blue: project() };

let fleet, s3, operator, red, blue;

beforeAll(async () => {
  [fleet, s3] = await Promise.all([startFleet(), startS3()]);
  [{ api: operator }] = await Promise.all([fleet.gate({ env: s3.gateEnv }), fleet.worker()]);
  [red, blue] = await Promise.all(['red', 'blue'].map((name) => makeTeam(fleet, operator, name)));
  await Promise.all([red, blue].map((team) => startTeamsWorker(fleet, team, homes[team.name].config)));
});

const cli = ({ admin }, args, cwd) =>
  heldout(args, { cwd, env: { HELDOUT_URL: admin.url, HELDOUT_TOKEN: admin.token } });

async function asRedisUser({ redisUrl }, use) {
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: null });
  return use(redis).finally(() => redis.disconnect());
}

it("runs two teams' arenas and evaluators of the same names, each on its own worker", async () => {
  const [reds, blues] = await Promise.all(
    [red, blue].map(({ name, admin }) => homes[name].arena(admin, { cases: casesOf(20), ...FIXED })),
  );

  const receipts = await Promise.all([reds.judge({ skill: 0.9 }), blues.judge({ skill: 0.1 })]);

  expect(receipts.map(({ arena, body }) => [arena, body.verdict])).toEqual([
    ['external-1@red', 'promoted'],
    ['external-1@blue', 'refused'],
  ]);
  expect([reds.noted('calls').length, blues.noted('calls').length]).toEqual([40, 40]);
  expect(await red.admin.verify(reds.name)).toMatchObject({ ok: true, arena: 'external-1@red' });
});

it("refuses a team's Redis user every key but its own, and every list of keys", async () => {
  const keys = await asRedisUser({ redisUrl: fleet.redis.url }, (redis) => redis.keys('*'));
  const others = keys.filter((key) => !key.startsWith(keyPrefixOf('blue')));
  expect(['red', 'common'].map((space) => others.some((key) => key.startsWith(keyPrefixOf(space))))).toEqual([
    true,
    true,
  ]);
  const commands = [
    ...others.flatMap((key) => [
      ['type', key],
      ['set', key, 'forged'],
      ['eval', 'return redis.call("type", ARGV[1])', 0, key],
    ]),
    ...['keys *', 'scan 0', 'randomkey', 'dbsize', 'monitor', 'flushall', 'client list', 'psubscribe *'].map(
      (line) => line.split(' '),
    ),
    ['eval', 'return redis.call("keys", "*")', 0],
  ];

  await asRedisUser(blue, async (redis) => {
    for (const command of commands)
      await expect(redis.call(...command)).rejects.toThrow(/NOPERM|can't (access|run)|ACL/);
  });
});

it("believes no report or heartbeat about another team's work", async () => {
  const arena = await homes.red.arena(red.admin, { cases: casesOf(20), ...FIXED });
  const release = arena.flag(`hold-${arena.name}-champion`);
  const proposal = await arena.propose({ skill: 0.9 });
  const { trialId } = (await arena.ledger()).at(-1).body;
  const { workers } = await red.admin.get('/v1/fleet');
  const redQueue = workers.flatMap(({ queues }) => queues).find((queue) => queue.startsWith('red/'));
  const beat = { host: 'forged', version: '0', threads: 1, queues: [redQueue], leaving: false };

  await asRedisUser(blue, async (connection) => {
    const results = new Queue('blue/results.evaluators', { connection, prefix: keyPrefixOf('blue') });
    await results.add('result/1', { runId: trialId, firstCase: 0, attempt: 1, fault: 'forged', final: true });
    await results.add('heartbeat/1', { ...beat, id: 'forged' });
    for (const { id } of workers) await results.add('heartbeat/1', { ...beat, id, leaving: true });
    await until(
      'the gate has read them',
      async () => (await results.getJobCountByTypes('waiting', 'active')) === 0,
    );
  });
  const idsOf = (list) => list.map(({ id }) => id);
  const afterwards = await operator.get('/v1/fleet');
  release();

  expect(afterwards.workers.find(({ id }) => id === 'forged').queues).toEqual([]);
  expect(idsOf(afterwards.workers)).toEqual(expect.arrayContaining(idsOf(workers)));
  expect((await red.admin.ended(proposal)).verdict).toBe('promoted');
});

it("stops a worker whose Redis user is not its team's", async () => {
  const { code, stderr } = await heldout(['worker'], { env: { REDIS_URL: blue.redisUrl } });

  expect([code > 0, stderr]).toEqual([true, expect.stringContaining('heldout worker --team')]);
});

it("holds all of a team's tokens, its admins too, to one quota that only the operator sets", async () => {
  const { admin } = await makeTeam(fleet, operator, 'thrifty', { trials: 2, bytes: 1500 });
  const arena = await admin.arena(FIXED);
  const proposer = await admin.withRole('proposer');
  await arena.via(proposer).judge({ level: 0.1 });

  const propose = (level) =>
    (level > 0.2 ? admin : proposer).send('POST', `${arena.path}/proposals`, { params: { level } });
  const replies = await Promise.all([0.11, 0.12, 0.21, 0.22].map(propose));
  const uploads = [await sendBlob(proposer, modelOf(0)), await sendBlob(admin, modelOf(0))];

  expect(replies.map(({ status }) => status).sort()).toEqual([202, 429, 429, 429]);
  expect(uploads.map(({ status }) => status)).toEqual([200, 429]);
  expect(uploads[1].body.detail).toContain("of the team's");
  expect((await admin.send('PATCH', '/v1/teams/thrifty/quota', { trials: 9 })).status).toBe(403);
  await operator.ok('PATCH', '/v1/teams/thrifty/quota', { trials: 9 });
  expect((await propose(0.25)).status).toBe(202);
});

it("keeps a team's blobs apart, where its worker finds them", async () => {
  const team = await makeTeam(fleet, operator, 'makers');
  await startTeamsWorker(fleet, team, fileProject(), s3.workerEnv);
  const arena = await fileArena(team.admin);
  const model = modelOf(1);
  await sendBlob(team.admin, model);
  const blobs = { 'model.bin': idOf(model) };

  const proposal = await team.admin.ended(await team.admin.post(`${arena.path}/proposals`, { blobs }));

  expect(proposal.verdict).toBe('promoted');
  for (const other of [blue.admin, operator]) {
    expect((await other.send('GET', `/v1/blobs/${idOf(model).hash}`)).status).toBe(404);
    expect(await other.post('/v1/blobs/missing', { blobs })).toEqual({ missing: [idOf(model).hash] });
  }
});

it("tells a receiver only of its own team, and lets no team's admin point one at plain HTTP", async () => {
  const hooks = { red: await startReceiver(), default: await startReceiver() };
  const declare = (api, name, { url }) => api.send('POST', '/v1/receivers', { name, format: 'slack', url });
  expect((await declare(red.admin, 'hook', hooks.red)).body.detail).toContain('https://');
  expect((await declare(blue.admin, 'hook@red', hooks.red)).status).toBe(403);
  await declare(operator, 'hook@red', hooks.red);
  await declare(operator, 'hook', hooks.default);

  for (const api of [blue.admin, red.admin, operator])
    await (await api.arena({ ...FIXED, name: 'told' })).judge({ level: 0.9 });

  for (const [api, arena] of [
    [red.admin, 'told@red'],
    [operator, 'told'],
  ]) {
    const told = () =>
      api.get('/v1/receivers/hook/notifications').then(({ items }) => items.map((each) => each.arena));
    expect(await until('it is told', async () => (await told()).length > 0 && told())).toEqual([arena]);
  }
});

it("tells nothing of another team's work by event ids or page cursors", async () => {
  const quiet = (await makeTeam(fleet, operator, 'quiet')).admin;
  const [own, others] = await Promise.all(
    [quiet, red.admin].map((api) => api.arena({ ...FIXED, name: 'gaps' })),
  );
  const receipts = [];
  for (const level of [0.11, 0.12, 0.13]) {
    await others.judge({ level });
    receipts.push(await own.judge({ level }));
  }

  const idsAfter = async (after) => {
    const stream = await followEvents(quiet, `?after=${after}`);
    await stream.sees('proposal.decided', receipts[2].body.proposalId).finally(stream.close);
    return stream.events().map(({ id }) => Number(id));
  };
  const ids = await idsAfter(0);
  expect(ids).toEqual(ids.map((_, index) => index + 1));
  expect(await idsAfter(4)).toEqual(expect.arrayContaining(ids.slice(4)));
  expect(Math.min(...(await idsAfter(4)))).toBe(5);
  expect((await quiet.send('GET', `/v1/events?after=${ids.length + 10}`)).status).toBe(422);

  for (const list of ['/v1/receipts', `${own.path}/proposals`]) {
    const { items, next } = await quiet.get(`${list}?limit=1`);
    const rest = await quiet.get(`${list}?cursor=${next}`);
    expect([...items, ...rest.items]).toEqual((await quiet.get(list)).items);
    expect(next).toMatch(/^[0-9a-f]{32}$/);
    for (const [api, path] of [
      [quiet, `${list}?cursor=1000`],
      [quiet, `${own.path}/sweeps?cursor=${next}`],
      [red.admin, `${list.replace('@quiet', '')}?cursor=${next}`],
    ])
      expect(await api.send('GET', path)).toMatchObject({ status: 422, body: { field: 'cursor' } });
  }
});

it("lets a team apply a config file, and write out its champion, under the file's own names", async () => {
  const { folder, config, declare } = homes.blue;
  writeFileSync(
    join(folder, 'cases.jsonl'),
    casesOf(20)
      .map((row) => JSON.stringify(row))
      .join('\n'),
  );
  const metrics = [{ name: 'correct', direction: 'max', min: 0, max: 1 }];
  declare({ grader: {} }, [
    {
      name: 'support',
      domain: 'external',
      config: { evaluator: 'grader', cases: 'cases.jsonl', metrics },
      champion: { params: { skill: 0.3 } },
    },
  ]);
  const out = join(scratchFolder(), 'champion');

  const replies = [];
  for (const args of [
    ['apply', config],
    ['apply', config],
    ['report', 'support', '--out', scratchFolder()],
    ['champion', 'support', '--out', out],
    ['champion', 'support', '--out', out],
  ])
    replies.push(await cli(blue, args, folder));

  expect(replies.map(({ code, stderr }) => code === 0 || stderr)).toEqual(Array(5).fill(true));
  expect(replies[1].stdout).toContain('support: up to date');
});

it('gives a team with one trial as many turns on the common workers as a team with eight', async () => {
  const policy = { rule: 'fixed', maxCases: 10_000, maxConcurrentTrials: 8 };
  const [busy, modest] = [await red.admin.arena({ policy }), await blue.admin.arena({ policy })];
  const proposers = await Promise.all(Array.from({ length: 8 }, () => red.admin.withRole('proposer')));
  const slow = { dawdleMs: 25, label: 'a' };
  const proposals = await Promise.all(
    proposers.map((api, index) => busy.via(api).propose({ ...slow, level: index / 100 })),
  );
  proposals.push(await modest.propose({ ...slow, level: 0.01 }));
  const ran = () => [busy, modest].map((arena) => arena.ran('a').length);

  await until('both are under way', () => ran()[1] > 100);
  const before = ran();
  // Shards differ in size, so the ratio takes many of them to settle.
  await until('the busy team has had many turns', () => ran()[0] - before[0] > 1200);
  const [ofBusy, ofModest] = ran().map((cases, side) => cases - before[side]);
  for (const { id, arena } of proposals)
    await new HeldoutClient(arena.endsWith('red') ? red.admin : blue.admin).cancelProposal(id);

  // By tokens alone it would get an eighth.
  expect(ofModest / ofBusy).toBeGreaterThan(0.5);
});
