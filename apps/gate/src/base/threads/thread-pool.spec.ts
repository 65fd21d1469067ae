import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ThreadPool } from './thread-pool';

const THREAD = `export default async ({ name, input, port }) => {
  if (name === 'count') for (const item of [{ at: 1 }, { at: 2 }, null]) port.postMessage(item);
  if (name === 'refuse') return { refusal: { code: 'MALFORMED_BODY', message: 'No.', context: {} } };
  if (name === 'hoard') for (const kept = []; ; ) kept.push(new Array(100000).fill(0));
  return { output: input };
};`;

// Only their names reach the thread.
const echo = (input) => input;
const hoard = () => undefined;
const count = () => undefined;
const refuse = () => undefined;

const folder = mkdtempSync(join(tmpdir(), 'heldout-'));
writeFileSync(join(folder, 'thread.mjs'), THREAD);
const pool = new ThreadPool(join(folder, 'thread.mjs'), { threads: 1, heapMb: 32, waiting: 1, idleMs: 1000 });

afterAll(async () => {
  await pool.close();
  rmSync(folder, { recursive: true });
});

describe('a pool of threads', () => {
  it('turns away what its queue has no room for, and takes more once it has', async () => {
    const outcomes = await Promise.allSettled([1, 2, 3].map((input) => pool.run(echo, input)));

    expect(outcomes).toMatchObject([{ value: 1 }, { value: 2 }, { reason: { code: 'UNAVAILABLE' } }]);
    expect(await pool.run(echo, 4)).toBe(4);
  });

  it('gives the items of a task that yields, or else its refusal', async () => {
    const items = [];
    for await (const item of pool.stream(count, undefined)) items.push(item);

    expect(items).toEqual([{ at: 1 }, { at: 2 }]);
    await expect(pool.stream(refuse, undefined).next()).rejects.toMatchObject({ code: 'MALFORMED_BODY' });
  });

  it('refuses a task that fills its heap, and goes on working', async () => {
    await expect(pool.run(hoard, undefined)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });

    expect(await pool.run(echo, 1)).toBe(1);
  });
});
