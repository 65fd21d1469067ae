import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { keyPrefixOf } from './names';
import type { RedisClient } from './redis-server';

/** Resolves when one more call fits. */
export type Turnstile = () => Promise<void>;

/** With Redis, every worker shares the count. Windows are as short as the rate allows, so calls do not bunch. */
export function turnstile(space: string, name: string, perMinute: number, redis?: RedisClient): Turnstile {
  let duration = 1;
  while (Math.floor((perMinute * duration) / 60) < (0.9 * perMinute * duration) / 60) duration++;
  const options = {
    points: Math.floor((perMinute * duration) / 60),
    duration,
    keyPrefix: `${keyPrefixOf(space)}:rate`,
  };
  const limiter = redis
    ? new RateLimiterRedis({ ...options, storeClient: redis })
    : new RateLimiterMemory(options);

  return async () => {
    for (;;) {
      const reply = await limiter.consume(name).then(
        () => null,
        (refusal: unknown) => refusal,
      );
      if (reply === null) return;
      await sleep(reply instanceof RateLimiterRes ? Math.max(reply.msBeforeNext, 1) : 1000);
    }
  };
}
