import { messageOf } from '@heldout/platform';
import { markPresent, presenceIn, RedisServer } from '@heldout/queue';
import { type Check, checksOf } from './check';

const { ok, warn, fail } = checksOf('redis');

export async function checkRedis(url: string): Promise<Check[]> {
  try {
    const server = await RedisServer.at(url);
    await server.ask((redis) => markPresent(redis, 'doctor'));
    return [...checkSettings(server), ...(await checkDatabases(server))];
  } catch (error) {
    return [fail(`REDIS_URL: cannot use Redis: ${messageOf(error)}.`)];
  }
}

function checkSettings({ info }: RedisServer): Check[] {
  const { redis_version: version = '', maxmemory_policy: policy, aof_enabled: appendOnly } = info;
  return [
    policy === 'noeviction'
      ? ok(`Redis ${version} takes writes, under noeviction.`)
      : policy === undefined
        ? warn('It does not tell its maxmemory-policy. Make sure that it is noeviction.')
        : fail(`It may drop jobs under maxmemory-policy ${policy}. Set it to noeviction.`),
    ...(appendOnly === '0' ? [warn('appendonly is off, so a restart runs the shards in flight again.')] : []),
  ];
}

/** A database that has both gates and workers may be another installation's. */
async function checkDatabases(server: RedisServer): Promise<Check[]> {
  // This user may be kept out of the other databases.
  const presence = [...(await presenceIn(server).catch(() => []))];
  const [gates, workers] = ['gate', 'worker'].map(
    (role) => presence.find(([, roles]) => roles.length === 1 && roles[0] === role)?.[0],
  );
  if (gates === undefined || workers === undefined) return [];
  return [
    fail(
      `A gate uses Redis database ${gates}, and a worker database ${workers}. Give both the same REDIS_URL.`,
    ),
  ];
}
