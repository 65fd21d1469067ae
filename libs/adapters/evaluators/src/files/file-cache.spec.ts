import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BlobFault, blobIdOf, FolderBlobs } from '@heldout/blobs';
import { CacheTooSmall, FileCache } from './file-cache';

const BYTES = 10_000;

let parent, store, reads, cache;

/** It has room for two blobs. */
beforeEach(() => {
  parent = mkdtempSync(join(tmpdir(), 'heldout-test-'));
  store = new FolderBlobs(join(parent, 'store'));
  reads = [];
  const counting = { read: (hash) => reads.push(hash) && store.read(hash) };
  cache = new FileCache({ store: counting, parent, mostBytes: 2.5 * BYTES });
});
afterEach(async () => {
  await cache.close();
  rmSync(parent, { recursive: true });
});

async function strategyOf(content = randomBytes(BYTES)) {
  const model = await blobIdOf([content]);
  await store.put(model, [content]);
  return { params: {}, files: {}, blobs: { model } };
}

const use = async (strategy) => (await cache.lend(strategy)).end();
const hashOf = ({ blobs }) => blobs.model.hash;

it('fetches a blob once, for calls at once and for strategies that share it', async () => {
  const strategy = await strategyOf();

  await Promise.all([use(strategy), use(strategy), use({ ...strategy, files: { 'a.txt': 'a' } })]);

  expect(reads).toEqual([hashOf(strategy)]);
});

it('makes room by dropping the least recently used', async () => {
  const [a, b, c] = [await strategyOf(), await strategyOf(), await strategyOf()];

  for (const strategy of [a, b, a, c, a, b]) await use(strategy);

  expect(reads).toEqual([a, b, c, b].map(hashOf));
});

it('keeps what a call is using, and has a newcomer wait for room', async () => {
  const first = await cache.lend(await strategyOf());
  const second = await cache.lend(await strategyOf());
  const waiting = cache.lend(await strategyOf());

  await second.end();
  await waiting;

  expect([first, second].map(({ tree }) => existsSync(tree.root))).toEqual([true, false]);
  expect(await first.end()).toBe(true);
});

it('refuses a strategy that could never fit, and fetches none of it', async () => {
  await expect(cache.lend(await strategyOf(randomBytes(3 * BYTES)))).rejects.toThrow(CacheTooSmall);
  expect(reads).toEqual([]);
});

it('keeps nothing of a damaged blob, and takes it once it is mended', async () => {
  const content = randomBytes(BYTES);
  const strategy = await strategyOf(content);
  writeFileSync(join(parent, 'store', hashOf(strategy)), randomBytes(BYTES));
  await expect(cache.lend(strategy)).rejects.toThrow(BlobFault);

  const { tree } = await cache.lend(await strategyOf(content));

  expect(readFileSync(join(tree.root, 'model')).equals(content)).toBe(true);
});

it('begins again if the system has cleared its folder', async () => {
  const strategy = await strategyOf();
  await use(strategy);
  rmSync(cache.folder, { recursive: true });

  expect(await use(strategy)).toBe(true);
  expect(reads).toHaveLength(2);
});
