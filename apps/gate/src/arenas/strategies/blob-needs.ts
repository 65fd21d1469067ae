import type { BlobId, Strategy } from '@heldout/contracts';

/** `name` is one of the names that it goes by, for messages. */
export type NamedBlob = BlobId & { name: string };

/** What some strategies ask of the blob store. */
export interface BlobNeeds {
  blobs: NamedBlob[];
  /** Of the strategy whose blobs are the largest together. */
  mostBytes: number;
}

export function blobNeedsOf(strategies: Pick<Strategy, 'blobs'>[]): BlobNeeds {
  const distinct = new Map<string, NamedBlob>();
  let mostBytes = 0;
  for (const { blobs = {} } of strategies) {
    let total = 0;
    for (const [name, { hash, bytes }] of Object.entries(blobs)) {
      // A hash that is given with two sizes is kept twice, so that the wrong one is found out.
      distinct.set(`${hash} ${bytes}`, { name, hash, bytes });
      total += bytes;
    }
    mostBytes = Math.max(mostBytes, total);
  }
  return { blobs: [...distinct.values()], mostBytes };
}
