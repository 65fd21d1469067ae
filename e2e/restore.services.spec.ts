import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { Client } from 'pg';
import { baselinesPlaced, evaluatorIsKnown } from './support/api';
import { followEvents } from './support/event-stream';
import { casesOf, project } from './support/external';
import { fileArena, fileProject, idOf, modelOf, sendBlob } from './support/files';
import { heldout, scratchFolder } from './support/processes';
import { serve } from './support/serve';
import { startFleet, startPostgres, startS3 } from './support/services';
import { until } from './support/until';

const rows = (count, word) => casesOf(count, (id) => ({ text: `${word} ${id}` }));
const cliOf =
  ({ url, token }) =>
  (...args) =>
    heldout(args, { env: { HELDOUT_URL: url, HELDOUT_TOKEN: token } });
const statusOf = async (api) => (await api.send('GET', '/v1/me')).status;

async function inDatabase(url, use) {
  const client = new Client(url);
  await client.connect();
  return use(client).finally(() => client.end());
}

describe('a fleet that is restored after a token was revoked and a reserve was spent', () => {
  const home = project();
  const folder = scratchFolder();
  const [backup, early, late] = ['backup', 'early.jsonl', 'late.jsonl'].map((name) => join(folder, name));
  const blob = modelOf(1);
  const between = join(folder, 'between.jsonl');
  let third,
    fleet,
    restoredEnv,
    api,
    cli,
    exported,
    guessed,
    kept,
    revoked,
    running,
    lost,
    lostEvent,
    contents;

  const dumpOf = (url) =>
    inDatabase(url, async (client) => {
      const tables = [
        'entries',
        'receipts',
        'evidence',
        'tallies',
        'case_sets',
        'case_rows',
        'case_surveys',
        'arenas',
      ];
      const read = async (table) => (await client.query(`SELECT t::text FROM ${table} AS t ORDER BY 1`)).rows;
      const all = [];
      for (const table of tables) all.push(await read(table));
      return all;
    });

  beforeAll(async () => {
    const [s3, newS3, postgres] = await Promise.all([startS3(), startS3(), startPostgres()]);
    fleet = await startFleet();
    const [gate] = await Promise.all([
      fleet.gate({ env: s3.gateEnv }),
      fleet.worker({ args: ['--config', home.config] }),
    ]);
    ({ api } = gate);
    await evaluatorIsKnown(api);
    const terms = {
      cases: rows(60, 'private'),
      reserveCases: rows(60, 'reserve'),
      policy: { rule: 'fixed' },
    };
    [exported, guessed] = [await home.arena(api, terms), await home.arena(api, terms)];
    [kept, revoked] = [await api.withRole('proposer'), await api.withRole('proposer')];
    third = await home.arena(api, terms);
    await third.judge({ skill: 0.9 });
    await sendBlob(kept, blob);
    for (const arena of [exported, guessed]) await arena.judge({ skill: 0.7 });
    writeFileSync(early, await api.get(`${exported.path}/export`));
    await baselinesPlaced(api);
    const held = await api.arena({ policy: { rule: 'fixed' } });
    const release = held.flag('hold-a');
    running = await api.reaches(
      await held.via(revoked).propose({ level: 0.9, label: 'a' }),
      ({ status }) => status === 'running',
    );

    expect(await heldout(['backup', backup], { env: { ...fleet.gateEnv, ...s3.gateEnv } })).toMatchObject({
      code: 0,
    });
    contents = await dumpOf(fleet.postgres.url);

    release();
    await api.ok('DELETE', `/v1/tokens/${(await revoked.get('/v1/me')).id}`);
    await exported.judge({ skill: 0.1 });
    await exported.judge({ skill: 1 });
    for (const arena of [exported, guessed]) await api.ended(await api.post(`${arena.path}/confirmation`));
    await third.judge({ skill: 0.1 });
    writeFileSync(between, await api.get(`${third.path}/export`));
    const last = await api.ended(await api.post(`${third.path}/confirmation`));
    lost = await exported.describe();
    writeFileSync(late, await api.get(`${exported.path}/export`));
    const events = await followEvents(api, '?after=0');
    lostEvent = await events.sees('proposal.decided', last.id).finally(events.close);
    await gate.kill();
    restoredEnv = { ...fleet.gateEnv, ...newS3.gateEnv, DATABASE_URL: postgres.url };
  });

  it('takes nothing from a backup that is damaged, and never writes over a database', async () => {
    const damaged = join(folder, 'damaged');
    cpSync(backup, damaged, { recursive: true });
    writeFileSync(join(damaged, 'tables/entries.jsonl.gz'), 'cut');

    const replies = await Promise.all([
      heldout(['restore', damaged], { env: restoredEnv }),
      heldout(['restore', backup], { env: { ...restoredEnv, DATABASE_URL: fleet.postgres.url } }),
      heldout(['backup', backup], { env: fleet.gateEnv }),
    ]);

    expect(replies.map(({ stderr }) => stderr)).toEqual(
      ['damaged', 'never writes over', 'not empty'].map((why) => expect.stringContaining(why)),
    );
    expect(statSync(backup).mode & 0o077).toBe(0);
  });

  it('comes back as it was, says so on each ledger, and runs nothing that was under way', async () => {
    expect(await heldout(['restore', backup], { env: restoredEnv })).toMatchObject({ code: 0 });
    expect(await dumpOf(restoredEnv.DATABASE_URL)).toEqual(contents);
    const gates = await Promise.all([1, 2].map(() => fleet.gate({ env: restoredEnv })));
    ({ api } = gates[0]);
    cli = cliOf(api);
    [exported, guessed] = [exported.via(api), guessed.via(api)];
    [kept, revoked] = [api.as(kept.token), api.as(revoked.token)];

    const { at } = JSON.parse(readFileSync(join(backup, 'backup.json'), 'utf8'));
    for (const { name } of (await api.get('/v1/arenas')).items)
      expect((await api.ledger(name)).filter(({ kind }) => kind === 'restore')).toMatchObject([
        { body: { backupAt: at } },
      ]);
    expect(await api.ended(running)).toMatchObject({ status: 'cancelled' });
  });

  it('tells of the restore to whoever resumes after an event that it lost', async () => {
    const events = await followEvents(api, `?arena=${exported.name}&after=${lostEvent.id}`);

    expect(await events.sees('ledger.restore').finally(events.close)).toMatchObject({ arena: exported.name });
  });

  it('refuses every issued token until an admin reopens it', async () => {
    expect([await statusOf(kept), await statusOf(revoked)]).toEqual([401, 401]);
    expect((await kept.send('GET', '/v1/me')).body.hint).toContain('heldout review');
    const { tokens } = JSON.parse((await cli('review', '--json')).stdout);

    await cli('tokens', 'revoke', tokens.find(({ id }) => id === running.proposer.id).id);
    await cli('review', 'tokens', '--all');

    expect([await statusOf(kept), await statusOf(revoked)]).toEqual([200, 401]);
    expect(
      (
        await fetch(`${api.url}/v1/blobs/${idOf(blob).hash}`, {
          headers: { authorization: `Bearer ${kept.token}` },
        }).then((reply) => reply.arrayBuffer())
      ).byteLength,
    ).toBe(blob.length);
  });

  it('begins no trial before a review, not even in an arena that is made anew', async () => {
    const remade = await home.arena(api, { cases: rows(60, 'private') });

    for (const path of [
      `${exported.path}/confirmation`,
      `${exported.path}/proposals`,
      `${remade.path}/proposals`,
    ])
      expect((await api.send('POST', path, { params: { skill: 0.95 } })).body.code).toBe('AWAITS_REVIEW');
  });

  it('takes no export from before the backup, from after the restore, or that was edited', async () => {
    const [since, edited] = [join(folder, 'since.jsonl'), join(folder, 'edited.jsonl')];
    writeFileSync(since, await api.get(`${exported.path}/export`));
    writeFileSync(edited, readFileSync(late, 'utf8').replace('"confirmation"', '"promotion"'));

    const replies = await Promise.all([early, since, edited].map((file) => cli('review', 'exports', file)));

    expect(replies.map(({ stderr }) => stderr)).toEqual(
      ['older than', 'after the restore', 'FAILED'].map((why) => expect.stringContaining(why)),
    );
    expect((await exported.describe()).shut).toBe(true);
  });

  it('takes back from a later export the spent reserve, the wear and the alpha', async () => {
    const { stdout } = await cli('review', 'exports', late);

    expect(stdout).toMatch(/2 lost trials[^]*1 reserve spent[^]*must win again/);
    expect((await api.send('POST', `${exported.path}/confirmation`)).body.code).toBe('CASES_RETIRED');
    expect((await exported.describe()).budget).toEqual(lost.budget);
    expect((await exported.judge({ skill: 0.99 })).body.guarantee).toMatchObject({
      earlierTrials: 3,
      earlierPromotions: 2,
    });
    expect(await api.verify(exported.name)).toMatchObject({ ok: true, unknownKinds: [] });
  });

  it('does not reopen a reserve that was spent after the last export', async () => {
    expect((await cli('review', 'exports', between)).stdout).toContain('1 reserve spent');
    expect((await api.send('POST', `${third.path}/confirmation`)).body.code).toBe('CASES_RETIRED');
    expect(await api.verify(third.name)).toMatchObject({ ok: true });
  });

  it('counts the reserve as spent where there is only an estimate', async () => {
    await cli('review', 'arenas', '--all', '--lost-trials', '4', '--lost-promotions', '1');

    expect((await api.send('POST', `${guessed.path}/confirmation`)).body.code).toBe('CASES_RETIRED');
    expect((await guessed.judge({ skill: 0.99 })).body.guarantee).toMatchObject({
      earlierTrials: 5,
      earlierPromotions: 2,
    });
    expect(await api.verify(guessed.name)).toMatchObject({ ok: true });
    await cli('review', 'arenas', guessed.name, '--lost-trials', '3', '--lost-promotions', '0');
    expect((await guessed.describe()).budget.wear.trials).toBe(9);
    expect(await api.verify(guessed.name)).toMatchObject({ ok: true });
    expect((await cli('review')).stdout).toContain('Nothing awaits');
  });
});

it('knows a snapshot that was put back by what Redis remembers, and takes no restart for one', async () => {
  const fleet = await startFleet();
  let gate = await fleet.gate();
  const { token } = await gate.api.withRole('viewer');
  await gate.kill();
  // A copy of the files keeps every row's transaction, as a snapshot does.
  await inDatabase(fleet.postgres.url, (client) =>
    client.query('CREATE DATABASE snapshot TEMPLATE postgres'),
  );
  gate = await fleet.gate();
  const { id } = await gate.api.as(token).get('/v1/me');
  const redis = new Redis(fleet.redis.url);
  const witnessed = async () => Number(await redis.get((await redis.keys('*high-water*'))[0] ?? ''));
  const before = await until('it is witnessed', witnessed);
  await gate.api.ok('DELETE', `/v1/tokens/${id}`);
  await until('so is the revocation', async () => (await witnessed()) > before).finally(() =>
    redis.disconnect(),
  );
  await gate.kill();

  const { api } = await fleet.gate({ env: { DATABASE_URL: fleet.postgres.url.replace(/\w+$/, 'snapshot') } });

  expect((await api.as(token).send('GET', '/v1/me')).body.detail).toContain('restored');
});

it('backs up and restores the folder of `serve`, with its key and blobs', async () => {
  const [backup, data] = [join(scratchFolder(), 'backup'), join(scratchFolder(), 'data')];
  const before = await serve({ args: ['--config', fileProject()] });
  const files = await fileArena(before.api);
  const arena = await before.api.arena({ policy: { rule: 'fixed' } });
  const receipt = await arena.judge({ level: 0.9 });
  const { token } = await before.api.withRole('viewer');
  expect((await heldout(['backup', backup, '--data', before.data])).stderr).toContain('in use');
  await before.server.kill();

  expect(await heldout(['backup', backup, '--data', before.data])).toMatchObject({ code: 0 });
  expect(await heldout(['restore', backup, '--data', data])).toMatchObject({ code: 0 });
  expect(await heldout(['restore', '--in-place', '--data', before.data])).toMatchObject({ code: 0 });

  for (const { api, server } of await Promise.all([serve({ data }), serve({ data: before.data })])) {
    expect(await api.get(`/v1/receipts/${receipt.id}`)).toEqual(receipt);
    expect((await api.send('GET', `/v1/blobs/${idOf(files.first).hash}`)).status).toBe(200);
    expect(await statusOf(api.as(token))).toBe(401);
    await api.post(`${arena.path}/review`, { lostTrials: 0 });
    await arena.via(api).judge({ level: 0.1 });
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, receipts: 2 });
    await server.kill();
  }
});
