import { existsSync, statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { describeFileError, messageOf, UsageError } from '@heldout/platform';

/** Saves a stream whole or not at all, so that a broken one never replaces a good file. */
export async function save(
  bytes: AsyncIterable<Uint8Array> | Iterable<string>,
  path: string,
  flag = '--out',
): Promise<void> {
  if (path === '-') return pipeline(bytes, process.stdout, { end: false });
  // A device or a pipe must be written to, never replaced.
  const isReplaceable = !existsSync(path) || statSync(path).isFile();
  const draft = isReplaceable ? `${path}.${process.pid}.partial` : path;
  const file = await open(draft, 'w').catch((error: unknown) => {
    throw new UsageError(`${flag}: cannot write ${path}: ${describeFileError(error)}.`);
  });
  try {
    await pipeline(bytes, file.createWriteStream());
    if (isReplaceable) await rename(draft, path);
  } catch (error) {
    if (isReplaceable) await rm(draft, { force: true });
    throw new Error(`It broke off (${messageOf(error)}), so ${path} was not saved.`, {
      cause: error,
    });
  }
}
