import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SigningKey } from '@heldout/ledger';
import {
  freePort,
  INITDB_ARGS,
  postgresOn,
  program,
  redisOn,
  unprivileged,
} from '../../apps/bench/src/fleet/programs';
import { s3ServerIn } from '../../apps/bench/src/fleet/s3-server';
import { ADMIN_TOKEN, Api } from './api';
import { finished, scratchFolder, start, startHeldout } from './processes';

export { freePort, program };

/** A server of its own, on a loopback port, that can be stopped and started again. */
export async function service(url, launch, readyLine) {
  const handle = {
    url,
    async start() {
      handle.process = launch();
      await handle.process.printed(readyLine);
      return handle;
    },
    stop: () => handle.process.kill(),
  };
  return handle.start();
}

/** `prepare` may write files into the server's folder, and gives more arguments. */
export async function startPostgres(prepare = () => []) {
  const [cwd, user, { url, args, ready }] = [scratchFolder(), unprivileged(), postgresOn(await freePort())];
  if (user) chownSync(cwd, user.uid, user.gid);
  const init = await finished(start(program('initdb'), INITDB_ARGS, { cwd, ...user }));
  if (init.code !== 0) throw new Error(init.stderr);
  args.push(...prepare(cwd));
  // SIGQUIT is PostgreSQL's crash stop, and takes its children with it.
  return service(url, () => start(program('postgres'), args, { cwd, ...user, killSignal: 'SIGQUIT' }), ready);
}

export async function startRedis(...settings) {
  const [cwd, { url, args, ready }] = [scratchFolder(), redisOn(await freePort())];
  return service(url, () => start(program('redis-server'), [...args, ...settings], { cwd }), ready);
}

/** With an empty bucket, and the settings of a gate that writes to it and a worker that can only read. */
export async function startS3() {
  const cwd = scratchFolder();
  const server = await s3ServerIn(cwd);
  start(server.program, server.args, { cwd });
  await server.makeBucket();
  return server;
}

/** Real gates and workers on a PostgreSQL and a Redis of their own. A worker is given Redis and nothing else. */
export async function startFleet({ env, redisSettings = [], ...given } = {}) {
  const [postgres, redis] = await Promise.all([
    given.postgres ?? startPostgres(),
    given.redis ?? startRedis(...redisSettings),
  ]);
  const keyFile = join(scratchFolder(), 'key.pem');
  writeFileSync(keyFile, SigningKey.generatePem());
  const workerEnv = { REDIS_URL: redis.url, ...env };
  const gateEnv = {
    ...workerEnv,
    DATABASE_URL: postgres.url,
    HELDOUT_ADMIN_TOKEN: ADMIN_TOKEN,
    HELDOUT_SIGNING_KEY_FILE: keyFile,
  };

  return {
    postgres,
    redis,
    gateEnv,
    async gate({ port = 0, env: extra, ...options } = {}) {
      const gate = startHeldout(['gate', '--port', String(port)], {
        env: { ...gateEnv, ...extra },
        ...options,
      });
      const [, url] = await gate.printed(/listening on (http:[^\s"]+)/);
      return Object.assign(gate, { api: new Api(url) });
    },
    async worker({ threads = 1, args = [], env: extra, ...options } = {}) {
      const worker = startHeldout(['worker', '--threads', String(threads), '--port', '0', ...args], {
        env: { ...workerEnv, ...extra },
        ...options,
      });
      const [, url] = await worker.printed(/listening on (http:[^\s"]+)/);
      return Object.assign(worker, { api: new Api(url, null) });
    },
  };
}
