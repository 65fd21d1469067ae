import { blobIdOf, RedisBlobs } from '@heldout/blobs';
import { Redis } from 'ioredis';
import { describeBlobStore } from '../libs/adapters/blobs/src/testing/describe-blob-store';
import { startRedis } from './support/services';

const LIFE_MS = 60_000;

let redis;
beforeAll(async () => (redis = new Redis((await startRedis()).url).on('error', () => {})));
afterAll(() => redis.disconnect());
beforeEach(() => redis.flushall());

describeBlobStore('Redis', () => ({
  store: new RedisBlobs(redis, 'blobs', LIFE_MS),
  kept: () => redis.keys('*'),
  spoil: (hash) => redis.set(`blobs:${hash}`, 'other'),
}));

it('lets a blob lapse that nobody takes', async () => {
  const content = [Buffer.from('left')];
  const blob = await blobIdOf(content);

  await new RedisBlobs(redis, 'blobs', LIFE_MS).put(blob, content);

  expect(await redis.pttl(`blobs:${blob.hash}`)).toBeGreaterThan(0);
});
