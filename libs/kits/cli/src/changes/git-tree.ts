import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { LocalBlob } from '@heldout/client';
import { messageOf, UsageError } from '@heldout/platform';
import { printError } from '../output/print';
import { git } from './git';
import { checkTreeNames, type Tree } from './tree';

const MODES = { executable: '100755', link: '120000', submodule: '160000' };
const MOST_HOPS = 8;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1\n';
/** Enough for a link's target, and to know a pointer by. */
const START_BYTES = 1024;

interface Entry {
  name: string;
  mode: string;
  object: string;
  bytes: number;
}

interface Digest {
  hash: string;
  start: string;
}

/** The files as the commit has them, whatever the working tree holds, and with no filter or attribute applied. */
export async function gitTree(repository: string, ref: string): Promise<{ commit: string; tree: Tree }> {
  const commit = await commitOf(repository, ref);
  await noteUncommitted(repository, commit);
  const entries = await entriesOf(repository, commit);
  checkTreeNames([...entries.keys()], '--git');
  const submodule = [...entries.values()].find(({ mode }) => mode === MODES.submodule);
  if (submodule) throw notInCommit(`${submodule.name} is a submodule`);

  const digests = await digestsOf(repository, [...entries.values()]);
  const blobOf = (entry: Entry): LocalBlob => {
    const { name, mode, object, bytes } = fileFor(entry, entries, digests);
    const { hash, start } = digests.get(object)!;
    if (bytes < START_BYTES && start.startsWith(LFS_POINTER)) throw notInCommit(`${name} is kept by Git LFS`);
    return {
      blob: { hash, bytes, ...(mode === MODES.executable && { executable: true }) },
      open: () => git(repository, ['cat-file', 'blob', object]),
    };
  };
  return { commit, tree: new Map([...entries].map(([name, entry]) => [name, blobOf(entry)])) };
}

const notInCommit = (what: string) =>
  new UsageError(`--git: ${what}, so its contents are not in the commit. Give a checkout to --dir instead.`);

const printedBy = async (repository: string, args: string[]) => String(await buffer(git(repository, args)));

async function commitOf(repository: string, ref: string): Promise<string> {
  await printedBy(repository, ['rev-parse', '--git-dir']).catch((error: unknown) => {
    throw new UsageError(`${messageOf(error)}\nRun it in a repository, or name one with --repo.`);
  });
  const args = ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`];
  const commit = await printedBy(repository, args).catch(() => '');
  if (!/^[0-9a-f]+\n$/.test(commit)) throw new UsageError(`--git: the repository has no commit "${ref}".`);
  return commit.trim();
}

/** Whoever forgets to commit would spend a trial on the wrong files. A bare repository has none to forget. */
async function noteUncommitted(repository: string, commit: string): Promise<void> {
  const status = await printedBy(repository, ['--no-optional-locks', 'status', '--porcelain']).catch(
    () => '',
  );
  if (status !== '' && (await printedBy(repository, ['rev-parse', 'HEAD']).catch(() => '')).trim() === commit)
    printError('Note: the working tree has changes that are not committed, and --git does not send those.');
}

async function entriesOf(repository: string, commit: string): Promise<Map<string, Entry>> {
  const listing = await printedBy(repository, ['ls-tree', '-r', '-z', '--long', '--full-tree', commit]);
  const lines = [...listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)];
  return new Map(
    lines.map(([, mode, object, size, name]) => [
      name!,
      { name: name!, mode: mode!, object: object!, bytes: Number(size) },
    ]),
  );
}

/** One process prints them all, each followed by a line end. Their sizes tell where one stops. */
async function digestsOf(repository: string, entries: Entry[]): Promise<Map<string, Digest>> {
  const objects = entries.map(({ object }) => `${object}\n`).join('');
  const printed = git(repository, ['cat-file', '--batch=%(objectname)'], objects)[Symbol.asyncIterator]();
  let unread: Uint8Array = new Uint8Array();
  async function* take(bytes: number): AsyncIterable<Uint8Array> {
    for (let left = bytes; left > 0;) {
      if (unread.length === 0)
        unread = ((await printed.next()).value as Uint8Array | undefined) ?? cutShort();
      const piece = unread.subarray(0, left);
      unread = unread.subarray(piece.length);
      left -= piece.length;
      yield piece;
    }
  }
  const skip = async (expected: string) => {
    if (String(await buffer(take(expected.length))) !== expected) cutShort();
  };

  const digests = new Map<string, Digest>();
  try {
    for (const { object, bytes } of entries) {
      await skip(`${object}\n`);
      const start = await buffer(take(Math.min(bytes, START_BYTES)));
      const sha256 = createHash('sha256').update(start);
      for await (const piece of take(bytes - start.length)) sha256.update(piece);
      await skip('\n');
      digests.set(object, { hash: sha256.digest('hex'), start: String(start) });
    }
  } finally {
    await printed.return?.();
  }
  return digests;
}

function cutShort(): never {
  throw new UsageError("--git: the repository lacks some of the commit's files.");
}

/** A link stands for the file that it leads to, if that is one of the commit's. */
function fileFor(entry: Entry, entries: Map<string, Entry>, digests: Map<string, Digest>): Entry {
  let reached: Entry | undefined = entry;
  for (let hop = 0; reached?.mode === MODES.link && hop < MOST_HOPS; hop++) {
    const target: string = digests.get(reached.object)!.start;
    reached = posix.isAbsolute(target)
      ? undefined
      : entries.get(posix.join(posix.dirname(reached.name), target));
  }
  if (reached && reached.mode !== MODES.link) return reached;
  throw new UsageError(`--git: ${entry.name} is a link, and leads to no file of the commit.`);
}
