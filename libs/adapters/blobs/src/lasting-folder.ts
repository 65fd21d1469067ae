import { existsSync } from 'node:fs';
import { opendir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { folderOfTeam, type LastingStore } from './blob-store';
import { FolderBlobs, UNFINISHED } from './folder-blobs';

export class LastingFolder extends FolderBlobs implements LastingStore {
  of(team: string): LastingFolder {
    return new LastingFolder(join(this.folder, folderOfTeam(team)));
  }

  /** The folder stays, since a `put` may be about to write in it. */
  override delete(hashes: string[]): Promise<void> {
    return this.deleteFiles(hashes);
  }

  async discardUnfinished(before: Date): Promise<void> {
    if (!existsSync(this.folder)) return;
    for await (const { name } of await opendir(this.folder)) {
      if (!name.endsWith(UNFINISHED)) continue;
      const path = join(this.folder, name);
      const stats = await stat(path).catch(() => undefined);
      if (stats && stats.mtime <= before) await rm(path, { force: true });
    }
  }
}
