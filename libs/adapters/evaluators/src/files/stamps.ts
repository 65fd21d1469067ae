import { lstat } from 'node:fs/promises';

/** What shows that a file has been written to, replaced or removed. Its ctime would not do, since a new link moves that. */
export async function stampOf(path: string): Promise<string | undefined> {
  const stats = await lstat(path, { bigint: true }).catch(() => undefined);
  return stats && [stats.ino, stats.size, stats.mtimeNs, stats.mode].join();
}
