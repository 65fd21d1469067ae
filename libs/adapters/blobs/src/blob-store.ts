import { createHash } from 'node:crypto';
import { type BlobId, DEFAULT_TEAM, Hash, TeamName } from '@heldout/contracts';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Keeps bytes by their hash, and never holds a whole blob in memory. */
export interface BlobStore {
  /** Replaces any copy that it has. If `chunks` fails nothing is kept, nor if they are not that blob, which is a `BlobFault`. */
  put(blob: BlobId, chunks: Chunks): Promise<void>;
  /** Throws `BlobFault` for a blob that is missing, or after the last chunk of one that is not what its hash says. */
  read(hash: string): AsyncIterable<Uint8Array>;
  /** Does nothing for those that are missing. */
  delete(hashes: string[]): Promise<void>;
}

/** Where strategies' blobs are kept for good. Each has reached a disk before `put` returns. */
export interface LastingStore extends BlobStore {
  /** A team's own part of it. The default team has the top. */
  of(team: string): LastingStore;
  /** Removes what is left of each `put` that began before then, and whose process died. */
  discardUnfinished(before: Date): Promise<void>;
}

export class BlobFault extends Error {
  override readonly name = 'BlobFault';

  constructor(
    readonly hash: string,
    readonly what: 'is missing' | 'was changed or cut short',
  ) {
    super(`The blob ${hash} ${what}.`);
  }
}

export async function blobIdOf(chunks: Chunks): Promise<BlobId> {
  const sha256 = createHash('sha256');
  let bytes = 0;
  for await (const chunk of chunks) {
    sha256.update(chunk);
    bytes += chunk.length;
  }
  return { hash: sha256.digest('hex'), bytes };
}

/** Passes chunks on, and throws `BlobFault` if they are not that blob. Given its size, it passes on no more than that. */
export async function* checkedAgainst(
  { hash, bytes }: { hash: string; bytes?: number },
  chunks: Chunks,
): AsyncIterable<Uint8Array> {
  const sha256 = createHash('sha256');
  let seen = 0;
  for await (const chunk of chunks) {
    seen += chunk.length;
    if (seen > (bytes ?? Infinity)) break;
    sha256.update(chunk);
    yield chunk;
  }
  if (seen !== (bytes ?? seen) || sha256.digest('hex') !== hash)
    throw new BlobFault(hash, 'was changed or cut short');
}

/** Where a team's blobs lie, below the top of a store. */
export const folderOfTeam = (team: string): string =>
  team === DEFAULT_TEAM ? '' : `teams/${TeamName.parse(team)}/`;

/** A hash becomes part of a path or a key, so nothing else may pass for one. */
export const nameOf = (hash: string): string => Hash.parse(hash);
