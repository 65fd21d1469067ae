import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { FileTree } from '@heldout/contracts';
import { HeldFolder } from './held-folder';

const MAX_PART_BYTES = 255;
const MAX_NAME_BYTES = 768;

/** The working folder holds the strategy's files and nothing else, so that none of them is read as a dotfile in HOME. */
export const FOLDERS = { work: 'heldout-work', home: 'heldout-home', tmp: 'heldout-tmp' } as const;

/** All that one process may write. */
export interface Scratch {
  /** Where the process finds it. */
  root: string;
  held: HeldFolder;
}

export const homeVariablesIn = (root: string): Record<string, string> => ({
  HOME: join(root, FOLDERS.home),
  TMPDIR: join(root, FOLDERS.tmp),
});

/** Checked before writing, so that a bad name is the strategy's fault and never an outage. */
export function canWriteNames(names: string[]): boolean {
  const files = new Set(names);
  return names.every((name) => {
    const parts = name.split('/');
    return (
      !/[\\\0]/.test(name) &&
      Buffer.byteLength(name) <= MAX_NAME_BYTES &&
      parts.every((part) => !['', '.', '..'].includes(part) && Buffer.byteLength(part) <= MAX_PART_BYTES) &&
      parts.every((_, depth) => !files.has(parts.slice(0, depth).join('/')))
    );
  });
}

export async function furnish(
  held: HeldFolder,
  files: Record<string, string>,
  packages?: string,
): Promise<void> {
  // Node looks for packages in each folder above a file. In a sandbox, the project's may be mounted there already.
  if (packages && !existsSync(held.at('node_modules'))) await symlink(packages, held.at('node_modules'));
  await Promise.all(Object.values(FOLDERS).map((name) => held.makeFolder(name)));
  await writeFiles(held, files);
}

export async function writeFiles(held: HeldFolder, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files))
    await held.write([FOLDERS.work, ...name.split('/')], text);
}

/** The texts that do not come with the tree. */
export function unmounted(files: Record<string, string>, tree: FileTree | undefined): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).filter(([name]) => !tree?.mounted.includes(name.split('/')[0]!)),
  );
}

/** Among the system's temporary files. Nothing can be mounted there, so a tree's entries are links. */
export async function createScratch(
  files: Record<string, string>,
  packages?: string,
  tree?: FileTree,
): Promise<Scratch> {
  const root = await realpath(await mkdtemp(resolve(tmpdir(), 'heldout-evaluator-')));
  let held: HeldFolder | undefined;
  try {
    held = await HeldFolder.open(root);
    await furnish(held, unmounted(files, tree), packages);
    if (tree) await linkTree(root, tree);
    return { root, held };
  } catch (error) {
    await removeScratch({ root, held });
    throw error;
  }
}

async function linkTree(root: string, tree: FileTree): Promise<void> {
  for (const name of tree.mounted) await symlink(join(tree.root, name), join(root, FOLDERS.work, name));
}

/** A folder that cannot be removed must not cost a score. */
export async function removeScratch({ root, held }: { root: string; held?: HeldFolder }): Promise<void> {
  await held?.close();
  await rm(root, { recursive: true, force: true, maxRetries: 2 }).catch(() => undefined);
}
