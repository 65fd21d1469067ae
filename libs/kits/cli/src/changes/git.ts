import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { codeOf, UsageError } from '@heldout/platform';

/** Streams what git prints. A replaced object would not be the one that the commit's id stands for. */
export async function* git(repository: string, args: string[], input = ''): AsyncIterable<Uint8Array> {
  const child = spawn('git', ['--no-replace-objects', '-C', repository, ...args]);
  try {
    await once(child, 'spawn').catch((error: unknown) => {
      throw codeOf(error) === 'ENOENT' ? new UsageError('--git needs git, which is not on the PATH.') : error;
    });
    const ended = once(child, 'close');
    const complaint = text(child.stderr);
    child.stdin.on('error', () => undefined).end(input);
    yield* child.stdout as AsyncIterable<Uint8Array>;
    const [code] = (await ended) as [number | null];
    if (code !== 0) throw new UsageError(`--git: ${(await complaint).trim() || `git ${args[0]!} failed.`}`);
  } finally {
    child.kill();
  }
}
