import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from './support/api';
import {
  asModel,
  beginUpload,
  commitAll,
  fileArena,
  fileProject,
  folderOf,
  idOf,
  modelOf,
  sendBlob,
  sha256,
} from './support/files';
import { scratchFolder, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { until } from './support/until';

const options = {
  threads: 1,
  args: ['--config', fileProject()],
  env: { HELDOUT_STRATEGY_GB: '0.001', HELDOUT_TOKEN_GB: '0.0005', HELDOUT_SHARD_RETRIES: '0' },
};

let api, data, server;
beforeAll(async () => {
  ({ api, data, server } = await serve(options));
  await until('the worker is known', async () =>
    JSON.stringify(await api.get('/v1/fleet')).includes('grader'),
  );
});

const problemOf = ({ status, body }) => [status, body.code];
const propose = (api, arena, body) => api.send('POST', `${arena.path}/proposals`, body);
const hashesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile() && name !== 'heldout-champion.json')
      .map((name) => [name, sha256(readFileSync(join(folder, name)))]),
  );

describe('a folder', () => {
  const files = {
    'model.bin': modelOf(1),
    'notes.txt': 'é\r\n',
    'bin/start.sh': '#!/bin/sh\n',
    'bin/read.me': '',
    'data/empty.bin': Buffer.from([0]),
  };
  const hashes = Object.fromEntries(Object.entries(files).map(([name, content]) => [name, sha256(content)]));
  let arena, submitted;

  beforeAll(async () => {
    arena = await fileArena(api);
    submitted = await arena.cli(
      'submit',
      '--dir',
      folderOf({ ...files, '.env': 'KEY=1', '__pycache__/a.pyc': '' }),
    );
  });

  it('is sent without its secrets and litter', () => {
    expect(submitted).toMatchObject({ code: 0, stderr: expect.stringContaining('leaves out .env') });
  });

  it('is what the command finds, in each call to a kept process', async () => {
    const found = { files: { ...hashes, 'bin/start.sh': `${hashes['bin/start.sh']} +x` } };

    expect(await arena.seen({})).toEqual([found, found]);
  });

  it('is written out by champion, which mends a file that was overwritten and drops those of the last one', async () => {
    const out = scratchFolder();
    await arena.cli('champion', '--out', out);
    writeFileSync(join(out, 'model.bin'), modelOf(0));

    await arena.cli('champion', '--out', out);
    expect(hashesIn(out)).toEqual(hashes);
    expect(statSync(join(out, 'bin/start.sh')).mode & 0o100).toBe(0o100);

    await api.post(`${arena.path}/rollback`, {});
    await arena.cli('champion', '--out', out);
    expect(hashesIn(out)).toEqual({ 'model.bin': sha256(arena.first) });
  });

  it.each([
    ['v1', 'a link to a folder'],
    ['gone', 'a broken link'],
  ])('is refused, with the cause, if it has a link to %s', async (target, cause) => {
    const folder = folderOf({ 'v1/model.bin': modelOf(1) });
    symlinkSync(target, join(folder, 'latest'));

    expect(await arena.cli('submit', '--dir', folder)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`latest is ${cause}`),
    });
  });

  it('is refused if a link leads out of it', async () => {
    const folder = folderOf({ 'model.bin': modelOf(1) });
    symlinkSync(join(folderOf({ key: 'secret' }), 'key'), join(folder, 'link'));

    expect(await arena.cli('submit', '--dir', folder)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('link is a link to'),
    });
  });
});

describe('a commit', () => {
  const files = { 'model.bin': modelOf(1), 'src/main.py': 'print(1)\n' };
  let arena, commit, repository, submitted, receipt;

  beforeAll(async () => {
    arena = await fileArena(api);
    repository = folderOf(files);
    commit = await commitAll(repository);
    folderOf({ 'model.bin': modelOf(0), 'untracked.txt': '' }, repository);
    submitted = await arena.cli('submit', '--git', 'HEAD', '--repo', repository);
    receipt = await arena.receiptOf((await api.get(`${arena.path}/proposals`)).items[0]);
  });

  it('is tried as it was committed, whatever the working tree holds, and says so', async () => {
    expect(submitted.stderr).toContain('changes that are not committed');
    expect((await arena.seen({}))[0].files).toEqual({
      'model.bin': sha256(files['model.bin']),
      'src/main.py': sha256(files['src/main.py']),
    });
  });

  it('has its id signed before the trial and on the receipt', async () => {
    const naming = (await arena.ledger()).filter(({ body }) => body.commit === commit);

    expect(submitted).toMatchObject({ code: 0, stdout: expect.stringContaining(commit) });
    expect(naming.map(({ kind }) => kind)).toEqual(['registration', 'verdict']);
    expect(await api.verify(arena.name)).toMatchObject({ ok: true });
  });

  it('has its verdict recomputed by the auditor', async () => {
    const env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: (await api.withRole('auditor')).token };
    const auditor = startHeldout(['auditor'], { env });
    const audit = await until(
      'it is audited',
      async () => (await api.get(`/v1/receipts/${receipt.id}`)).audits[0],
    );

    await auditor.kill();

    expect(audit.body.computed).toMatchObject({ outcome: 'concur', depth: 'verdicts' });
  });

  it('can be held to the receipt by anyone who has the repository', async () => {
    await api.post(`${arena.path}/rollback`, {});

    const { stdout } = await arena.cli(
      'submit',
      '--git',
      commit,
      '--repo',
      repository,
      '--dry-run',
      '--json',
    );

    expect(JSON.parse(stdout).strategy.id).toBe(receipt.body.sides.challenger);
  });

  it('is refused if the repository lacks it', async () => {
    expect(await arena.cli('submit', '--git', 'nowhere', '--repo', repository)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no commit "nowhere"'),
    });
  });
});

describe("a worker's copy", () => {
  const copiesOf = (content) => {
    const cache = join(data, 'cache');
    return readdirSync(cache, { recursive: true })
      .map((name) => join(cache, name))
      .filter((path) => statSync(path).isFile() && readFileSync(path).equals(content));
  };

  it('is read-only in the sandbox, in a working folder that is not', async () => {
    const arena = await fileArena(api);

    const [first, second] = await arena.seen({ params: { writes: true } });

    expect(first.writes).toEqual({
      chmod: 'EROFS',
      append: expect.stringMatching(/EROFS|EACCES/),
      remove: 'EBUSY',
      beside: 'done',
    });
    expect(second.files).toEqual({ 'model.bin': sha256(arena.first) });
  });

  it('spoils the call that writes to it where there is no sandbox, and no later one', async () => {
    const arena = await fileArena(api, { evaluator: 'bare' });

    await expect(arena.seen({ params: { writes: true } })).rejects.toThrow('was written to during the call');
    expect((await arena.seen({}))[0].files).toEqual({ 'model.bin': sha256(arena.first) });
  });

  it('is fetched again if it was changed on the disk', async () => {
    const arena = await fileArena(api);
    await arena.seen({});
    const [copy] = copiesOf(arena.first);
    chmodSync(copy, 0o644);
    writeFileSync(copy, modelOf(1));

    expect((await arena.seen({}))[0].files).toEqual({ 'model.bin': sha256(arena.first) });
  });
});

describe('a blob', () => {
  let own, other, proposer, outsider;
  beforeAll(async () => {
    [own, other] = [await fileArena(api), await fileArena(api)];
    proposer = await api.withRole('proposer', [own.name]);
    outsider = await api.withRole('proposer', [other.name]);
  });
  const read = async (api, content) => (await api.send('GET', `/v1/blobs/${sha256(content)}`)).status;

  it("is as if absent to another arena's token, though it knows the hash", async () => {
    const blobs = { 'model.bin': idOf(own.first) };
    const sweep = await outsider.send('POST', `${other.path}/sweeps`, { strategies: [{ blobs }], cases: 1 });

    expect([await read(proposer, own.first), await read(outsider, own.first)]).toEqual([200, 404]);
    expect(await outsider.post('/v1/blobs/missing', { blobs })).toEqual({ missing: [sha256(own.first)] });
    expect(problemOf(await propose(outsider, other, { blobs }))).toEqual([422, 'BLOB_NOT_SENT']);
    expect(problemOf(sweep)).toEqual([422, 'BLOB_NOT_SENT']);
  });

  it("is its sender's alone until a strategy holds it", async () => {
    const viewer = await api.withRole('viewer', [own.name]);
    const model = modelOf(0);
    await sendBlob(proposer, model);
    expect([await read(proposer, model), await read(viewer, model)]).toEqual([200, 404]);

    await own.via(proposer).propose({}, { blobs: { 'model.bin': idOf(model) } });

    expect([await read(viewer, model), await read(outsider, model)]).toEqual([200, 404]);
    expect((await sendBlob(viewer, modelOf(0))).status).toBe(403);
  });

  it('cannot be replaced by other bytes under its hash', async () => {
    expect(problemOf(await sendBlob(outsider, modelOf(1), sha256(own.first)))).toEqual([
      422,
      'HASH_MISMATCH',
    ]);
    expect(readFileSync(join(data, 'blobs', sha256(own.first)))).toEqual(own.first);
    expect(await read(outsider, own.first)).toBe(404);
  });

  it("counts against its token's quota, which an admin can raise", async () => {
    const { id, token } = await api.post('/v1/tokens', { name: 'large', role: 'proposer' });
    const send = () => sendBlob(api.as(token), modelOf(0, 300_000));

    expect((await send()).status).toBe(200);
    expect(problemOf(await send())).toEqual([429, 'QUOTA_EXCEEDED']);
    await api.ok('PATCH', `/v1/tokens/${id}/quota`, { bytes: 600_000 });
    expect((await send()).status).toBe(200);
  });

  it("is refused before it is sent if it passes a strategy's limit", async () => {
    const { code, stderr } = await own.cli('submit', ...asModel(modelOf(1, 1_100_000)));

    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining('may have 1 MB together, and this is 1.1 MB'),
    ]);
    expect(stderr).not.toContain('Sending');
  });

  it.each(['../model.bin', '/model.bin', '.git/hooks/pre-commit', 'model.bin/inner'])(
    'cannot be named %s',
    async (name) => {
      expect(problemOf(await propose(proposer, own, { blobs: { [name]: idOf(own.first) } }))).toEqual([
        422,
        'INVALID_FIELD',
      ]);
    },
  );

  it("is no way round an arena's rule on files, nor into a built-in domain", async () => {
    const strategySchema = { properties: { files: { additionalProperties: false } } };
    const blobs = { 'model.bin': idOf(own.first) };

    await expect(fileArena(api, { strategySchema })).rejects.toThrow('takes only small text files');
    expect((await api.send('POST', '/v1/arenas/causal/proposals', { blobs })).body.detail).toContain(
      'takes only small text files',
    );
  });

  it('is still named by a strategy of thousands of files, in the export too', async () => {
    const blobs = Object.fromEntries(
      Array.from({ length: 4000 }, (_, at) => [`many/${at}`, idOf(Buffer.alloc(0))]),
    );
    const arena = await fileArena(api);
    await sendBlob(api, Buffer.alloc(0));
    const { id, strategy } = await arena.propose({}, { blobs });
    await api.post(`/v1/proposals/${id}/cancel`);

    expect(Object.keys((await api.get(`/v1/strategies/${strategy.id}`)).blobs)).toHaveLength(4001);
    expect(jsonLines(await api.get(`${arena.path}/export`))).toContainEqual({
      type: 'strategy',
      ...strategy,
    });
  });
});

it('leaves nothing of an upload that was under way when serve was killed', async () => {
  const proposer = await api.withRole('proposer');
  const unfinished = () => readdirSync(join(data, 'blobs')).filter((name) => name.endsWith('.new'));
  const model = modelOf(1, 100_000);
  beginUpload(proposer, model);
  await until('the store has begun', () => unfinished().length === 1);
  await server.kill();

  const restarted = await serve({ ...options, data });

  expect([unfinished(), existsSync(join(data, 'blobs', sha256(model)))]).toEqual([[], false]);
  expect((await restarted.api.as(proposer.token).get('/v1/me')).used.bytes).toBe(0);
});
