import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ListMultipartUploadsCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { BlobFault } from '@heldout/blobs';
import { S3Blobs } from '../libs/adapters/blobs/src/s3-blobs';
import { describeBlobStore } from '../libs/adapters/blobs/src/testing/describe-blob-store';
import {
  asModel,
  beginUpload,
  fileArena,
  fileProject,
  idOf,
  modelOf,
  sendBlob,
  sha256,
} from './support/files';
import { heldout, scratchFolder } from './support/processes';
import { serve } from './support/serve';
import { startFleet, startS3 } from './support/services';
import { until } from './support/until';

/** More than one part of an upload to S3. */
const LARGE = 9_000_000;
/** The clean-up waits about seven seconds. */
const SETTINGS = { HELDOUT_UNUSED_BLOB_HOURS: '0.002' };

let s3, s3Started;
// It takes 20 seconds to warm up, in which the folder's tests can run.
beforeAll(() => void (s3Started = startS3().then((started) => (s3 = started))));
afterAll(() => s3?.close());

/** A store's finished objects and unfinished uploads, behind the product's back. */
function bucketAt(Prefix) {
  const where = { Bucket: s3.bucket, Prefix };
  const namesOf = (listed = []) => listed.map(({ Key }) => Key.slice(Prefix.length));
  return {
    stored: async () => namesOf((await s3.client.send(new ListObjectsV2Command(where))).Contents),
    unfinished: async () => namesOf((await s3.client.send(new ListMultipartUploadsCommand(where))).Uploads),
    overwrite: (hash, Body) =>
      s3.client.send(new PutObjectCommand({ Bucket: s3.bucket, Key: Prefix + hash, Body })),
  };
}

async function onFolder() {
  const { api, data } = await serve({ threads: 1, args: ['--config', fileProject()], env: SETTINGS });
  const folder = join(data, 'blobs');
  const names = () => (existsSync(folder) ? readdirSync(folder) : []);
  return {
    api,
    stored: () => names().filter((name) => !name.endsWith('.new')),
    unfinished: () => names().filter((name) => name.endsWith('.new')),
    overwrite: (hash, content) => writeFileSync(join(folder, hash), content),
  };
}

async function onS3() {
  const [fleet] = await Promise.all([startFleet(), s3Started]);
  const [{ api }] = await Promise.all([
    fleet.gate({ env: { ...s3.gateEnv, ...SETTINGS } }),
    fleet.worker({ args: ['--config', fileProject(), '--evaluator', 'grader'], env: s3.workerEnv }),
  ]);
  return { api, ...bucketAt(s3.prefix) };
}

describe.each([
  ["serve's folder", onFolder],
  ["a fleet's bucket", onS3],
])('a binary file, in %s', (_, open) => {
  let api, stored, unfinished, overwrite;
  beforeAll(async () => {
    ({ api, stored, unfinished, overwrite } = await open());
    await until('the worker is known', async () =>
      JSON.stringify(await api.get('/v1/fleet')).includes('grader'),
    );
  });

  it('is sent once, wins a trial, and comes back from champion byte for byte', async () => {
    const arena = await fileArena(api);
    const model = modelOf(1, LARGE);
    const out = scratchFolder();

    const practised = await arena.cli('practice', ...asModel(model), '--cases', '1');
    const submitted = await arena.cli('submit', ...asModel(model));
    const written = await arena.cli('champion', '--out', out);

    expect(practised).toMatchObject({ code: 0, stderr: expect.stringContaining('Sending 1 file, 9 MB') });
    expect(submitted).toMatchObject({ code: 0, stderr: expect.not.stringContaining('Sending') });
    expect(submitted.stdout).toMatch(/PROMOTED.*model\.bin: changed/s);
    expect(written).toMatchObject({ code: 0, stdout: expect.stringContaining('verified') });
    expect(sha256(readFileSync(join(out, 'model.bin')))).toBe(sha256(model));
    expect(await api.verify(arena.name)).toMatchObject({ ok: true });
  });

  it.each([
    ['changed', (model) => Buffer.concat([model.subarray(0, -1), Buffer.from([model.at(-1) ^ 1])])],
    ['cut', (model) => model.subarray(0, -1)],
  ])('is not written out by champion once it is %s', async (_, damage) => {
    const arena = await fileArena(api);
    const model = modelOf(0, 300_000);
    await sendBlob(api, model);
    const name = `${arena.name}-large`;
    const { config } = await arena.describe();
    await api.post('/v1/arenas', {
      name,
      domain: 'external',
      config,
      champion: { blobs: { m: idOf(model) } },
    });
    await overwrite(sha256(model), damage(model));
    const out = scratchFolder();

    const env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: api.token };
    const { code, stderr } = await heldout(['champion', name, '--out', out], { env });

    expect([code, readdirSync(out)]).toEqual([1, []]);
    expect(stderr).toContain('changed or cut short');
  });

  it('is never scored once it is damaged, and its trial goes on when it has been sent again', async () => {
    const arena = await fileArena(api);
    const model = modelOf(1);
    await sendBlob(api, model);
    await overwrite(sha256(model), modelOf(1));

    const failed = await api.ended(await arena.propose({}, { blobs: { 'model.bin': idOf(model) } }));
    expect(failed).toMatchObject({
      status: 'failed',
      cause: expect.stringContaining('was changed or cut short'),
    });

    expect(await arena.cli('practice', ...asModel(model), '--resend', '--cases', '1')).toMatchObject({
      code: 0,
    });
    await api.post(`/v1/proposals/${failed.id}/retry`);
    expect(await api.ended(failed)).toMatchObject({ verdict: 'promoted' });
  });

  it('leaves nothing behind, and takes no quota, if its upload is interrupted', async () => {
    const proposer = await api.withRole('proposer');
    const used = async () => (await proposer.get('/v1/me')).used.bytes;
    const model = modelOf(1, LARGE);
    const upload = beginUpload(proposer, model);
    await until('the store has begun', async () => (await unfinished()).length === 1);
    expect(await used()).toBe(LARGE);

    upload.destroy();

    await until('its quota is free', async () => (await used()) === 0);
    expect(await unfinished()).toEqual([]);
    expect(await stored()).not.toContain(sha256(model));
  });

  it('is cleaned up if no strategy comes to hold it, and otherwise kept', async () => {
    const { first } = await fileArena(api);
    const proposer = await api.withRole('proposer');
    const unused = modelOf(1);
    await sendBlob(proposer, unused);
    expect(await stored()).toContain(sha256(unused));

    await until('it has gone', async () => !(await stored()).includes(sha256(unused)));

    expect(await stored()).toContain(sha256(first));
    expect((await proposer.get('/v1/me')).used.bytes).toBe(0);
  });
});

let stores = 0;
async function newStore() {
  await s3Started;
  const prefix = `store-${++stores}/`;
  return { store: new S3Blobs(`s3://${s3.bucket}/${prefix}`, s3.config), ...bucketAt(prefix) };
}

describeBlobStore('S3', async () => {
  const { store, stored, unfinished, overwrite } = await newStore();
  return {
    store,
    kept: async () => [...(await stored()), ...(await unfinished())],
    spoil: (hash) => overwrite(hash, 'other'),
  };
});

it('discards an upload to S3 whose gate died, and none that is newer', async () => {
  const { store, unfinished } = await newStore();
  const content = modelOf(1, LARGE);
  let goOn;
  async function* stalled() {
    yield content.subarray(0, -1);
    await new Promise((resolve) => (goOn = resolve));
  }
  const putting = store.put(idOf(content), stalled());
  await until('the upload stalls', () => goOn);

  await store.discardUnfinished(new Date(Date.now() - 3_600_000));
  expect(await unfinished()).toHaveLength(1);
  await store.discardUnfinished(new Date(Date.now() + 1000));
  expect(await unfinished()).toEqual([]);

  goOn();
  await expect(putting).rejects.toThrow(BlobFault);
});

it("has doctor pass a worker's key that can only read, and fail a wrong one", async () => {
  const { config } = await s3Started;
  // Only its check of the bucket matters, so it needs no gate.
  const blobsCheck = async (env) => (await heldout(['doctor', '--url', config.endpoint], { env })).stdout;

  expect(await blobsCheck(s3.workerEnv)).toContain('The bucket can be read.');
  expect(await blobsCheck({ ...s3.workerEnv, AWS_SECRET_ACCESS_KEY: 'wrong' })).toContain(
    'cannot read the bucket',
  );
});
