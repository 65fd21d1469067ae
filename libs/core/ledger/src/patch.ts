import { isDeepStrictEqual } from 'node:util';
import type { Strategy } from '@heldout/contracts';

/** What to lay over one strategy to get another. */
export const patchBetween = (from: Strategy, to: Strategy) => ({
  params: changesBetween(from.params, to.params),
  files: changesBetween(from.files, to.files),
  ...((from.blobs ?? to.blobs) && { blobs: changesBetween(from.blobs ?? {}, to.blobs ?? {}) }),
});

function changesBetween<Value>(from: Record<string, Value>, to: Record<string, Value>) {
  const changed = Object.keys({ ...from, ...to }).filter((name) => !isDeepStrictEqual(from[name], to[name]));
  return Object.fromEntries(changed.map((name) => [name, to[name] ?? null]));
}
