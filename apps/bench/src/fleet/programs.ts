import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { UsageError } from '@heldout/platform';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** Debian keeps the server's programs off the path. */
export function program(name: string): string {
  const debian = existsSync(DEBIAN_POSTGRES)
    ? readdirSync(DEBIAN_POSTGRES).map((version) => join(DEBIAN_POSTGRES, version, 'bin'))
    : [];
  const path = [...debian, ...(process.env['PATH'] ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!path)
    throw new UsageError(
      `This needs ${name}. On Debian: apt-get install postgresql pgbouncer redis-server chromium`,
    );
  return path;
}

export function freePort(): Promise<number> {
  return new Promise((resolve) => {
    const probe = createServer().listen(0, '127.0.0.1', () => {
      const { port } = probe.address() as AddressInfo;
      probe.close(() => resolve(port));
    });
  });
}

/** PostgreSQL refuses to run as root. */
export function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

export const INITDB_ARGS = ['-D', 'data', '-U', 'heldout', '-A', 'trust', '-E', 'UTF8', '-N'];

/** How to run a throwaway server on a loopback port, from its own working folder. */
export const postgresOn = (port: number) => ({
  url: `postgresql://heldout@127.0.0.1:${port}/postgres`,
  args: ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''],
  ready: /ready to accept connections/,
});

export const redisOn = (port: number) => ({
  url: `redis://127.0.0.1:${port}`,
  args: ['--bind', '127.0.0.1', '--port', String(port), '--save', ''],
  ready: /Ready to accept connections/,
});
