import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import type { LocalBlob } from '@heldout/client';
import { fileNameProblem, LIMITS } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';
import { count } from '@heldout/wording';
import { jsonBytesOf, type LocalFiles } from './local-files';

/** Leaves room in a request for the rest of it. */
const TEXT_BYTES = 768 * 1024;

/** A folder's files or a commit's, by their paths. */
export type Tree = Map<string, LocalBlob>;

/** `source` names the flag that gave them. */
export function checkTreeNames(names: string[], source: string): void {
  if (names.length === 0) throw new UsageError(`${source}: it holds no files.`);
  if (names.length > LIMITS.strategyBlobs)
    throw new UsageError(
      `${source}: it holds over ${count(LIMITS.strategyBlobs)} files, the most for a strategy.`,
    );
  const garbled = names.find((name) => name.includes('\uFFFD'));
  if (garbled) throw new UsageError(`${source}: the name of "${garbled}" is not UTF-8.`);
  const fault = fileNameProblem(names);
  if (fault) throw new UsageError(`${source}: "${fault.name}" ${fault.problem}.`);
}

/**
 * In a small tree, the texts stay texts while they fit, smallest first, so that people and models can read what changed.
 * Either way every byte is kept, and the same tree always gives the same strategy.
 */
export async function filesOfTree(tree: Tree): Promise<LocalFiles> {
  const texts = new Map<string, string>();
  const candidates = tree.size > LIMITS.strategyFiles ? [] : [...tree];
  candidates.sort(([a, first], [b, second]) => first.blob.bytes - second.blob.bytes || (a < b ? -1 : 1));
  let room = TEXT_BYTES;
  for (const [name, local] of candidates) {
    if (local.blob.executable || local.blob.bytes > room) continue;
    const bytes = await buffer(local.open());
    if (!isUtf8(bytes) || bytes.includes(0)) continue;
    const text = bytes.toString();
    if (jsonBytesOf(text) > room) continue;
    room -= jsonBytesOf(text);
    texts.set(name, text);
  }
  return {
    files: Object.fromEntries(texts),
    blobs: Object.fromEntries([...tree].filter(([name]) => !texts.has(name))),
  };
}
