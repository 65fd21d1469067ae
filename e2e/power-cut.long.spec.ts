import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RandomStream } from '@heldout/scoring';
import { loadEmbedded } from '@heldout/store';
import { Api } from './support/api';
import { casesOf, project } from './support/external';
import { recordedDisk } from './support/power-cut';
import { scratchFolder, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { storedDataFolder } from './support/stored-release';

const SECRETS = ['signing-key.pem', 'admin-token'];
const LOG_SEGMENT = /pg_wal\/\w{24}$/;
const TABLE = /\/base\/\d+\/\d+/;
/** Three starts with every sync recorded take minutes on a busy machine. */
const RECORDING_MS = 600_000;

// The seed fixes which of the recorded moments are tried. The run itself is the machine's own.
const random = new RandomStream(process.env.FAULT_SEED ?? 'power cut', 'moments');
const disk = recordedDisk();
const data = join(disk.root, 'data');
let events, firstAnswer, arena;

/** As a user starts it: with no folder, and no token. */
async function start(data, env) {
  const args = ['serve', '--port', '0', '--data', data, '--threads', '1', '--no-auditor'];
  const server = startHeldout(args, { env: { HELDOUT_JOB_LOCK_MS: '2000', ...env } });
  const [, url] = await server.printed(/Heldout is listening on (http:\S+)/);
  return { server, api: new Api(url, readFileSync(join(data, 'admin-token'), 'utf8').trim()) };
}

/** A first start, trials, a load that outgrows a segment of the log, a clean stop, and a kill. */
beforeAll(async () => {
  let { server, api } = await start(data, disk.env);
  let made = 0;
  const propose = () => arena.via(api).propose({ level: 0.25 + 0.03 * ++made });
  const judgeSome = async () => {
    for (const proposal of [await propose(), await propose(), await propose()]) await api.ended(proposal);
  };

  arena = await api.arena({ policy: { rule: 'fixed', maxCases: 20 } });
  await judgeSome();
  await project().arena(api, { cases: casesOf(1500, () => ({ text: randomBytes(6000).toString('hex') })) });
  await judgeSome();
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    await propose();
    await server.kill(signal);
    ({ server, api } = await start(data, disk.env));
    await judgeSome();
  }
  await server.kill('SIGKILL');
  events = disk.events();
  firstAnswer = events.findIndex(({ answered }) => answered);
}, RECORDING_MS);

function acknowledgedIn(past) {
  const answers = past.filter(({ answered }) => answered);
  const proposals = answers.filter(({ answered }) => answered.includes('/proposals')).map(({ body }) => body);
  return {
    proposals: [...new Set(proposals.map(({ id }) => id))],
    receipts: [...new Set(proposals.flatMap(({ receiptId }) => receiptId ?? []))],
    cases: answers.some(({ answered }) => answered.includes('/case-sets')) ? 1500 : 0,
  };
}

/** Opens what a cut after `past` leaves, and throws if it lacks anything that had been acknowledged. */
async function checkCut(past) {
  // Each opening syncs a thousand files, which takes no time in memory.
  const cut = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'heldout-test-'));
  let postgres;
  try {
    disk.restore(past, cut);
    const left = join(cut, 'data');
    const hasAnswered = past.some(({ answered }) => answered);
    // With no folder, the next start is a first start.
    if (!hasAnswered && !existsSync(left)) return;
    for (const name of SECRETS)
      if (hasAnswered || existsSync(join(left, 'database')) || existsSync(join(left, name)))
        expect(readFileSync(join(left, name), 'utf8')).toBe(readFileSync(join(data, name), 'utf8'));

    postgres = await (await loadEmbedded()).openEmbeddedPostgres(join(left, 'database'), () => {});
    if (!hasAnswered) return;
    const pool = postgres.pool();
    const idsOf = async (sql) => (await pool.query(sql)).rows.map(({ id }) => id);
    const { proposals, receipts, cases } = acknowledgedIn(past);
    expect(await idsOf('SELECT id FROM proposals')).toEqual(expect.arrayContaining(proposals));
    expect(
      await idsOf('SELECT id FROM receipts JOIN entries ON hash = id JOIN evidence ON receipt_id = id'),
    ).toEqual(expect.arrayContaining(receipts));
    expect((await idsOf('SELECT md5(json) AS id FROM case_rows')).length).toBeGreaterThanOrEqual(cases);
  } finally {
    await postgres?.close();
    rmSync(cut, { recursive: true });
  }
}

/** A moment is the number of events before it. */
function pickMoments(count, isAfter) {
  const moments = events.flatMap((event, index) => (isAfter(event, index) ? index + 1 : []));
  expect(moments.length).toBeGreaterThanOrEqual(count);
  return random.shuffled(moments).slice(0, count);
}

it.each([
  [2, 'while the first cluster is made', ({ synced }) => synced?.includes('database.new')],
  [8, 'of the rest of a first start', ({ synced }, at) => at < firstAnswer && !/\.new|pg_wal\//.test(synced)],
  [8, 'while tables are synced', ({ synced }, at) => at > firstAnswer && TABLE.test(synced)],
  [8, 'as a checkpoint ends', ({ synced }, at) => at > firstAnswer && /(pg_control|pg_wal)$/.test(synced)],
  [6, 'after a commit', ({ synced }, at) => at > firstAnswer && LOG_SEGMENT.test(synced)],
  [18, 'just as an answer is sent', ({ answered }) => answered?.includes('/proposals')],
])('loses nothing that it acknowledged, at %i moments %s', async (count, _, isAfter) => {
  for (const moment of pickMoments(count, isAfter)) await checkCut(events.slice(0, moment));
});

it('had recycled its log, so those moments relied on the tables', () => {
  const segments = events.findLast(({ synced }) => synced?.endsWith('/pg_wal')).entries.map(([name]) => name);

  expect(segments).not.toContain('000000010000000000000001');
});

it('serves from what is left, ends every accepted proposal, and its ledger replays', async () => {
  const accepted = events.findLastIndex(({ body }) => ['queued', 'running'].includes(body?.status));
  const past = events.slice(0, accepted + 1);
  const cut = scratchFolder();
  disk.restore(past, cut);

  const { api, server } = await start(join(cut, 'data'));

  const { proposals } = acknowledgedIn(past);
  for (const id of proposals) expect((await api.ended({ id })).status).toBe('decided');
  expect(await api.replay(arena.name)).toMatchObject({ ok: true, receipts: proposals.length });
  await server.kill();
});

it('loses nothing at the last moment', () => checkCut(events));

it.each([
  ['any file', /./],
  ['the log', LOG_SEGMENT],
  ['the tables', TABLE],
  ['a folder', /\/(pg_wal|base\/\d+)$/],
])('would lose something there if, once started, it never synced %s', async (_, unsynced) => {
  const past = events.filter(({ synced = '' }, at) => at < firstAnswer || !unsynced.test(synced));

  await expect(checkCut(past)).rejects.toThrow();
});

it('syncs a folder that was never synced, such as an earlier release left, and does so once', async () => {
  const stored = await storedDataFolder('e2e/fixtures/database-v1.json.gz');
  const other = recordedDisk();
  const folder = join(other.root, 'data');
  cpSync(stored.data, folder, { recursive: true });
  const templateSyncs = () => other.events().filter(({ synced }) => synced?.endsWith('base/1/PG_VERSION'));

  const first = await serve({ data: folder, env: other.env });
  const cut = scratchFolder();
  other.restore(other.events(), cut);
  await first.server.kill('SIGTERM');
  await (await serve({ data: folder, env: other.env })).server.kill();

  const { api } = await serve({ data: join(cut, 'data') });
  expect(stored.tables.receipts.length).toBeGreaterThan(0);
  for (const { id } of stored.tables.receipts)
    expect(await api.get(`/v1/receipts/${id}`)).toMatchObject({ hash: id });
  expect(templateSyncs()).toHaveLength(1);
});
