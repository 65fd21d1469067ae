import { chownSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unprivileged } from '../../apps/bench/src/fleet/programs';
import { finished, scratchFolder, start } from './processes';
import { freePort, program, service, startPostgres, startRedis } from './services';
import { until } from './until';

export const portOf = ({ url }) => new URL(url).port;

async function outputOf(name, args, options) {
  const { code, stdout, stderr } = await finished(start(program(name), args, options));
  if (code !== 0) throw new Error(stdout + stderr);
  return stdout.trim();
}

export const tell = (server, ...command) => outputOf('redis-cli', ['-p', portOf(server), ...command]);

/** A private CA, and a certificate for `localhost` that it has signed. */
export async function makeCertificates() {
  const cwd = scratchFolder();
  const make = (name, more) => {
    const line = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.crt`;
    return outputOf('openssl', `${line} -subj /CN=${name} ${more}`.trim().split(' '), { cwd });
  };
  await make('ca', '');
  await make('localhost', '-CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost');
  return { ca: join(cwd, 'ca.crt'), cert: join(cwd, 'localhost.crt'), key: join(cwd, 'localhost.key') };
}

/** It refuses a connection without TLS. */
export async function startTlsPostgres({ cert, key }) {
  const server = await startPostgres((cwd) => {
    const user = unprivileged();
    for (const [name, from] of Object.entries({ 'server.crt': cert, 'server.key': key })) {
      writeFileSync(join(cwd, 'data', name), readFileSync(from), { mode: 0o600 });
      if (user) chownSync(join(cwd, 'data', name), user.uid, user.gid);
    }
    writeFileSync(join(cwd, 'data', 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 trust\n');
    return ['-c', 'ssl=on'];
  });
  return { url: server.url.replace('127.0.0.1', 'localhost') };
}

export async function startTlsRedis({ ca, cert, key }) {
  const port = await freePort();
  const files = ['--tls-cert-file', cert, '--tls-key-file', key, '--tls-ca-cert-file', ca];
  const access = ['--tls-auth-clients', 'no', '--requirepass', 'p@ss'];
  await startRedis('--port', '0', '--tls-port', String(port), ...files, ...access);
  return { url: `rediss://:p%40ss@localhost:${port}`, port };
}

/** In transaction mode, with fewer connections to the server than a gate opens. */
export async function startPgBouncer() {
  const [cwd, user, port, postgres] = [
    scratchFolder(),
    unprivileged(),
    await freePort(),
    await startPostgres(),
  ];
  if (user) chownSync(cwd, user.uid, user.gid);
  const settings = `[databases]
postgres = host=127.0.0.1 port=${portOf(postgres)} user=heldout
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
`;
  writeFileSync(join(cwd, 'pgbouncer.ini'), settings);
  const launch = () => start(program('pgbouncer'), ['pgbouncer.ini'], { cwd, ...user });
  return service(`postgresql://heldout@127.0.0.1:${port}/postgres`, launch, /process up/);
}

export async function startCluster() {
  const startShard = async () =>
    startRedis('--cluster-enabled', 'yes', '--cluster-port', String(await freePort()));
  const shards = [await startShard(), await startShard(), await startShard()];
  const slots = [
    ['0', '5460'],
    ['5461', '10922'],
    ['10923', '16383'],
  ];
  const [, busPort] = (await tell(shards[0], 'config', 'get', 'cluster-port')).split('\n');
  for (const [index, shard] of shards.entries()) {
    await tell(shard, 'cluster', 'addslotsrange', ...slots[index]);
    await tell(shard, 'cluster', 'meet', '127.0.0.1', portOf(shards[0]), busPort);
  }
  for (const shard of shards)
    await until('the cluster has formed', async () =>
      (await tell(shard, 'cluster', 'info')).includes('cluster_state:ok'),
    );
  return { url: shards[0].url, shards };
}

export async function startSentinel() {
  const primary = await startRedis('--repl-diskless-sync-delay', '0');
  const replica = await startRedis('--replicaof', '127.0.0.1', portOf(primary));
  await until('the replica follows', async () => (await tell(replica, 'role')).includes('connected'));
  const [cwd, port] = [scratchFolder(), await freePort()];
  const settings = `bind 127.0.0.1
port ${port}
sentinel monitor main 127.0.0.1 ${portOf(primary)} 1
sentinel down-after-milliseconds main 3000
sentinel failover-timeout main 5000
`;
  writeFileSync(join(cwd, 'sentinel.conf'), settings);
  const launch = () => start(program('redis-server'), ['sentinel.conf', '--sentinel'], { cwd });
  const sentinel = await service(`redis://127.0.0.1:${port}`, launch, /\+slave/);
  // Nothing listens at the first address, as when one Sentinel is down.
  const url = `redis://127.0.0.1:${await freePort()}?master=main&node=127.0.0.1:${port}`;
  return { url, sentinel, primary, replica };
}
