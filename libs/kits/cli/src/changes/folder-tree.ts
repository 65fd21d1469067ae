import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { localBlob } from '@heldout/client';
import { LIMITS } from '@heldout/contracts';
import { codeOf, describeFileError, UsageError } from '@heldout/platform';
import { DEFAULT_DATA_FOLDER } from '../defaults';
import { printError } from '../output/print';
import { checkTreeNames, type Tree } from './tree';

/** What tools leave in a folder. With these, the same files would not give the same strategy. */
const LITTER = ['.git', '__pycache__', '.DS_Store', 'heldout-champion.json'];

/** Every token that reaches an arena can read its strategies. */
const holdsSecrets = (name: string) => name === DEFAULT_DATA_FOLDER || /^\.env(\.|$)/.test(name);

/** `source` names the flag or field that gave the folder. */
export async function folderTree(folder: string, source: string): Promise<Tree> {
  try {
    const root = realpathSync(folder);
    if (statSync(root).isFile())
      throw new UsageError(`${source}: ${folder} is a file, and this takes a folder.`);
    const names: string[] = [];
    for (const name of namesIn(root, '', source)) if (names.push(name) > LIMITS.strategyBlobs) break;
    checkTreeNames(names, source);
    const tree: Tree = new Map();
    for (const name of names) tree.set(name, await localBlob(fileAt(root, name, source)));
    return tree;
  } catch (error) {
    if (!codeOf(error)) throw error;
    const { path = folder } = error as NodeJS.ErrnoException;
    throw new UsageError(`${source}: cannot read ${path}: ${describeFileError(error)}.`);
  }
}

function* namesIn(root: string, prefix: string, source: string): Iterable<string> {
  for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
    const name = prefix + entry.name;
    if (LITTER.includes(entry.name)) continue;
    if (holdsSecrets(entry.name)) printError(`Note: ${source} leaves out ${name}, which may hold secrets.`);
    else if (entry.isDirectory()) yield* namesIn(root, `${name}/`, source);
    else yield name;
  }
}

/** A link stands for the file that it leads to, if that is one of the folder's. Any other could give away a secret. */
function fileAt(root: string, name: string, source: string): string {
  if (!existsSync(join(root, name))) throw new UsageError(`${source}: ${name} is a broken link.`);
  const path = realpathSync(join(root, name));
  const parts = relative(root, path).split(sep);
  if (!path.startsWith(join(root, sep)) || parts.some((part) => LITTER.includes(part) || holdsSecrets(part)))
    throw new UsageError(
      `${source}: ${name} is a link to ${path}, which is not among its files. Put a copy there.`,
    );
  if (statSync(path).isDirectory())
    throw new UsageError(
      `${source}: ${name} is a link to a folder. Remove it, or put a copy of that folder there.`,
    );
  if (!statSync(path).isFile())
    throw new UsageError(`${source}: ${name} is neither a file nor a link to one.`);
  return path;
}
