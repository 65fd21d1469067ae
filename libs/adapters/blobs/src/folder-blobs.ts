import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobId } from '@heldout/contracts';
import { codeOf, syncWithParents } from '@heldout/platform';
import { BlobFault, type BlobStore, checkedAgainst, type Chunks, nameOf } from './blob-store';

export const UNFINISHED = '.new';

/** One file for each blob, which is on the disk before `put` returns. */
export class FolderBlobs implements BlobStore {
  constructor(protected readonly folder: string) {}

  async put(blob: BlobId, chunks: Chunks): Promise<void> {
    const path = this.pathOf(blob.hash);
    await mkdir(this.folder, { recursive: true });
    const unfinished = join(this.folder, randomUUID() + UNFINISHED);
    try {
      // Synced before it is renamed, since it may take the place of a copy that was acknowledged.
      await writeFile(unfinished, checkedAgainst(blob, chunks), { flush: true });
      await rename(unfinished, path);
      await syncWithParents(this.folder);
    } finally {
      await rm(unfinished, { force: true });
    }
  }

  async *read(hash: string): AsyncIterable<Uint8Array> {
    const file = await open(this.pathOf(hash)).catch((error: unknown) => {
      throw codeOf(error) === 'ENOENT' ? new BlobFault(hash, 'is missing') : error;
    });
    yield* checkedAgainst({ hash }, file.createReadStream());
  }

  async delete(hashes: string[]): Promise<void> {
    await this.deleteFiles(hashes);
    // This fails unless the last blob has gone.
    await rmdir(this.folder).catch(() => undefined);
  }

  protected async deleteFiles(hashes: string[]): Promise<void> {
    await Promise.all(hashes.map((hash) => rm(this.pathOf(hash), { force: true })));
  }

  private pathOf(hash: string): string {
    return join(this.folder, nameOf(hash));
  }
}
