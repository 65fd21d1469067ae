import { COMMON, DEFAULT_TEAM } from '@heldout/contracts';
import { keyPrefixOf } from './names';
import type { RedisClient, RedisServer } from './redis-server';

export const FLEET_ROLES = ['gate', 'worker'] as const;
export type FleetRole = (typeof FLEET_ROLES)[number];

export const PRESENCE_EVERY_MS = 10_000;

const keyOf = (who: string, space: string) => `${keyPrefixOf(space)}:present:${who}`;

/** It is a write, so it also fails on a server that still answers but runs no job. */
export async function markPresent(
  redis: RedisClient,
  who: FleetRole | 'doctor',
  space = COMMON,
): Promise<void> {
  await redis.set(keyOf(who, space), 1, 'PX', 3 * PRESENCE_EVERY_MS);
}

/** Who is at work in each of the server's numbered databases. */
export function presenceIn(server: RedisServer): Promise<Map<number, FleetRole[]>> {
  return server.ask(async (redis) => {
    const found = new Map<number, FleetRole[]>();
    for (const database of new Set([server.database, ...server.databasesInUse])) {
      if (found.size > 0) await redis.select(database);
      const marksIn = (space: string) => redis.mget(FLEET_ROLES.map((role) => keyOf(role, space)));
      const marks = [await marksIn(COMMON), await marksIn(DEFAULT_TEAM)];
      found.set(
        database,
        FLEET_ROLES.filter((_, index) => marks.some((each) => each[index])),
      );
    }
    return found;
  });
}
