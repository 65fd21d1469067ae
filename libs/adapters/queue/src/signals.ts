import { keyPrefixOf } from './names';
import type { RedisClient } from './redis-server';

/** Flags and counters that the whole fleet sees, and that lapse by themselves. */
export interface Signals {
  /** Never shortens one that is already up. */
  raise(name: string, ms: number): Promise<void>;
  /** 0 if it is down. */
  msLeft(name: string): Promise<number>;
  /** Adds to a counter, and gives what it was. */
  count(name: string, more: number): Promise<number>;
}

export const pauseSignal = (queue: string): string => `pause:${queue}`;
export const withdrawalSignal = (jobId: string): string => `withdrawn:${jobId}`;
export const turnsSignal = (runId: string): string => `turns:${runId}`;

/** Since it was last counted. */
const COUNTER_LIFE_MS = 3_600_000;
const COUNT =
  "local count = redis.call('incrby', KEYS[1], ARGV[2]) redis.call('pexpire', KEYS[1], ARGV[1]) return count - ARGV[2]";
const RAISE =
  "if redis.call('pttl', KEYS[1]) < tonumber(ARGV[1]) then redis.call('set', KEYS[1], 1, 'px', ARGV[1]) end";

export function redisSignals(redis: RedisClient, space: string): Signals {
  const keyOf = (name: string) => `${keyPrefixOf(space)}:signal:${name}`;
  return {
    async raise(name, ms) {
      await redis.eval(RAISE, 1, keyOf(name), Math.max(1, Math.ceil(ms)));
    },
    msLeft: async (name) => Math.max(0, await redis.pttl(keyOf(name))),
    count: async (name, more) => Number(await redis.eval(COUNT, 1, keyOf(name), COUNTER_LIFE_MS, more)),
  };
}

/** For a gate and a worker in one process. */
export function localSignals(): Signals {
  const signals = new Map<string, { end: number; count: number }>();
  const msLeft = (name: string) => Math.max(0, (signals.get(name)?.end ?? 0) - Date.now());
  function keep(name: string, ms: number) {
    if (msLeft(name) === 0)
      for (const other of signals.keys()) if (msLeft(other) === 0) signals.delete(other);
    const signal = signals.get(name) ?? { end: 0, count: 0 };
    signal.end = Math.max(signal.end, Date.now() + ms);
    signals.set(name, signal);
    return signal;
  }
  return {
    raise: (name, ms) => Promise.resolve(void keep(name, ms)),
    msLeft: (name) => Promise.resolve(msLeft(name)),
    count: (name, more) => Promise.resolve((keep(name, COUNTER_LIFE_MS).count += more) - more),
  };
}
