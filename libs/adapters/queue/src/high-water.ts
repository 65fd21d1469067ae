import { COMMON } from '@heldout/contracts';
import { keyPrefixOf } from './names';
import type { RedisClient } from './redis-server';

/** Keeps the highest level that it has been told under a name, and gives that. */
export type HighWater = (name: string, level: number) => Promise<number>;

const LIFE_SECONDS = 90 * 86_400;
const RAISE = `local level = redis.call('get', KEYS[1])
if not level or tonumber(level) < tonumber(ARGV[1]) then level = ARGV[1] end
redis.call('set', KEYS[1], level, 'ex', ARGV[2]) return level`;

export const redisHighWater =
  (redis: RedisClient): HighWater =>
  async (name, level) =>
    Number(await redis.eval(RAISE, 1, `${keyPrefixOf(COMMON)}:high-water:${name}`, level, LIFE_SECONDS));
