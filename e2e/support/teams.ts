import { Redis } from 'ioredis';
import { evaluatorIsKnown } from './api';
import { heldout } from './processes';

/** As the operator does it: a team, its admin, and the Redis user that `heldout teams` prints. */
export async function makeTeam({ redis }, operator, name, quota) {
  if (name !== 'default') await operator.post('/v1/teams', { name, quota });
  const { token } = await operator.post('/v1/tokens', { name: `${name}-lead`, role: 'admin', team: name });
  const { stdout } = await heldout(['teams'], { env: { HELDOUT_URL: operator.url, HELDOUT_TOKEN: token } });
  const [command, ...words] = /^ACL .*/m.exec(stdout)[0].replace('PASSWORD', `of-${name}`).split(' ');
  for (const { url } of redis.shards ?? [redis]) {
    const server = new Redis(url);
    await server.call(command, ...words).finally(() => server.disconnect());
  }
  const redisUrl = Object.assign(new URL(redis.url), {
    username: `heldout-${name}`,
    password: `of-${name}`,
  }).href;
  return { name, admin: operator.as(token), redisUrl };
}

export async function startTeamsWorker(fleet, { name, admin, redisUrl }, config, env) {
  const worker = await fleet.worker({
    args: ['--config', config, '--team', name],
    env: { ...env, REDIS_URL: redisUrl },
  });
  await evaluatorIsKnown(admin);
  return worker;
}
