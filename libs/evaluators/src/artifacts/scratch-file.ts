import { constants, lstat, open, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Scratch } from '../command/scratch';
import { checkRoom, Unreadable } from './unreadable';

/** A strategy may steer what its evaluator names, so nothing but the process's own files can be read. */
export async function readScratchFile({ root, work }: Scratch, path: string, room: number): Promise<Buffer> {
  // The root itself is not followed, since the process could have put a link in its place.
  const inside = join(await realpath(dirname(root)), basename(root)) + sep;
  const real = await realpath(resolve(work, path));
  if (!real.startsWith(inside)) throw new Unreadable('its path leads out of the scratch folder');
  const found = await lstat(real);
  if (!found.isFile()) throw new Unreadable('it is not a regular file');
  if (found.nlink > 1) throw new Unreadable('it is a hard link, which may lead out of the scratch folder');
  checkRoom(found.size, room);

  // The process may still be running, and changing its files.
  const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const opened = await file.stat();
    if (opened.ino !== found.ino || opened.dev !== found.dev)
      throw new Unreadable('it was replaced while it was being read');
    const { buffer, bytesRead } = await file.read(Buffer.alloc(found.size), 0, found.size, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
