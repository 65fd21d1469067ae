import { randomBytes } from 'node:crypto';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HeldoutClient } from '@heldout/client';
import { SigningKey } from '@heldout/ledger';
import { packageRoot, UsageError } from '@heldout/platform';
import { Child } from './child';
import { freePort, INITDB_ARGS, postgresOn, program, redisOn, unprivileged } from './programs';

/** The command as it ships. */
export const HELDOUT = join(packageRoot(), 'bin', 'heldout.js');

export interface Fleet {
  url: string;
  token: string;
  client: HeldoutClient;
  databaseUrl: string;
  redisUrl: string;
  signingKey: SigningKey;
  folder: string;
  gate: Child;
  postgres: Child;
  redis: Child;
  /** Each crashes its server, and starts it again. */
  crashPostgres(): Promise<void>;
  crashRedis(): Promise<void>;
  /** Runs the command in a process of its own, with the gate's address and token. */
  heldout(...args: string[]): Child;
  startWorker(threads: number): Promise<Child>;
}

/** A real gate on a PostgreSQL and a Redis of its own, all on loopback and gone afterwards. */
export async function withFleet<T>(
  use: (fleet: Fleet) => Promise<T>,
  settings: NodeJS.ProcessEnv = {},
): Promise<T> {
  if (process.platform !== 'linux')
    throw new UsageError('This benchmark measures processes through /proc, so it needs Linux.');
  process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));
  const folder = scratchFolder();
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  const pem = SigningKey.generatePem();
  writeFileSync(join(folder, 'key.pem'), pem);

  const token = randomBytes(24).toString('hex');
  const env: NodeJS.ProcessEnv = {
    PATH: process.env['PATH'],
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    HELDOUT_ADMIN_TOKEN: token,
    HELDOUT_SIGNING_KEY_FILE: 'key.pem',
    ...settings,
  };
  const started: Child[] = [];
  const heldout = (...args: string[]) => {
    started.push(new Child(process.execPath, [HELDOUT, ...args], { cwd: folder, env }));
    return started.at(-1)!;
  };
  const startWorker = async (threads: number) => {
    const worker = heldout('worker', '--threads', String(threads));
    await worker.prints(/worker ready/);
    return worker;
  };

  try {
    const gate = heldout('gate', '--port', '0');
    const url = (env['HELDOUT_URL'] = (await gate.prints(/listening on (http:[^\s"]+)/))[1]!);
    const servers = { gate, postgres: postgres.child, redis: redis.child, databaseUrl: postgres.url };
    return await use({
      ...servers,
      redisUrl: redis.url,
      crashPostgres: postgres.crash,
      crashRedis: redis.crash,
      url,
      token,
      client: new HeldoutClient({ url, token }),
      signingKey: new SigningKey(pem),
      folder,
      heldout,
      startWorker,
    });
  } finally {
    await Promise.all(started.map((child) => child.stop('SIGKILL')));
    await Promise.all([postgres.child.stop('SIGQUIT'), redis.child.stop('SIGKILL')]);
  }
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'heldout-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

async function startPostgres() {
  const cwd = scratchFolder();
  const user = unprivileged();
  const { url, args, ready } = postgresOn(await freePort());
  if (user) chownSync(cwd, user.uid, user.gid);
  await new Child(program('initdb'), INITDB_ARGS, { cwd, ...user }).succeeds();
  const launch = () => new Child(program('postgres'), args, { cwd, ...user, killSignal: 'SIGQUIT' });
  return startServer(url, launch, ready, 'SIGQUIT');
}

async function startRedis() {
  const { url, args, ready } = redisOn(await freePort());
  const cwd = scratchFolder();
  const launch = () => new Child(program('redis-server'), [...args, '--appendonly', 'yes'], { cwd });
  return startServer(url, launch, ready, 'SIGKILL');
}

async function startServer(url: string, launch: () => Child, ready: RegExp, crashSignal: NodeJS.Signals) {
  const server = {
    url,
    child: launch(),
    crash: async () => {
      await server.child.stop(crashSignal);
      server.child = launch();
      await server.child.prints(ready);
    },
  };
  await server.child.prints(ready);
  return server;
}
