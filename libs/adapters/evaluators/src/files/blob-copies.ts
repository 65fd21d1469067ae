import { randomUUID } from 'node:crypto';
import { link, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BlobFault, type BlobStore } from '@heldout/blobs';
import type { BlobFile } from '@heldout/contracts';
import { stampOf } from './stamps';

interface Copy {
  path: string;
  /** As it was once its hash had been checked. */
  stamp: string | undefined;
}

/** Links share a mode, so a blob that is also executable somewhere is copied twice. */
export const keyOf = ({ hash, executable }: BlobFile): string => (executable ? `${hash}+x` : hash);

/** A worker's copies of blobs, each fetched once and checked against its hash. Trees are made of links to them. */
export class BlobCopies {
  private readonly copies = new Map<string, Promise<Copy>>();

  constructor(
    private readonly store: BlobStore,
    private readonly folder: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Gives the stamp that the file has while it is sound. A copy that was touched is fetched again. */
  async linkTo(blob: BlobFile, target: string): Promise<string | undefined> {
    const key = keyOf(blob);
    for (;;) {
      const copying = this.copies.get(key) ?? this.begin(key, blob);
      const { path, stamp } = await copying;
      if ((await stampOf(path)) === stamp) return link(path, target).then(() => stamp);
      if (this.copies.get(key) === copying) await this.drop(key);
    }
  }

  async drop(key: string): Promise<void> {
    const copying = this.copies.get(key);
    this.copies.delete(key);
    await copying?.then(({ path }) => rm(path, { force: true })).catch(() => undefined);
  }

  private begin(key: string, blob: BlobFile): Promise<Copy> {
    const copying = this.fetch(blob);
    this.copies.set(key, copying);
    copying.catch(() => this.copies.get(key) === copying && this.copies.delete(key));
    return copying;
  }

  private async fetch(blob: BlobFile): Promise<Copy> {
    const path = join(this.folder, randomUUID());
    try {
      const mode = blob.executable ? 0o555 : 0o444;
      await writeFile(path, upTo(blob, this.store.read(blob.hash)), { mode, signal: this.signal });
      return { path, stamp: await stampOf(path) };
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    }
  }
}

/** The store checks the hash at the end. This keeps a blob that has grown there from filling the disk before that. */
async function* upTo(
  { hash, bytes }: BlobFile,
  chunks: AsyncIterable<Uint8Array>,
): AsyncIterable<Uint8Array> {
  let seen = 0;
  for await (const chunk of chunks) {
    seen += chunk.length;
    if (seen > bytes) throw new BlobFault(hash, 'was changed or cut short');
    yield chunk;
  }
}
