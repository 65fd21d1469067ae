import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { configuredStore, LastingFolder, type LastingStore } from '@heldout/blobs';
import { DEFAULT_DATA_FOLDER } from '@heldout/cli-kit';
import { createLog, setting, UsageError } from '@heldout/platform';
import { loadEmbedded } from '@heldout/store';
import type { Pool } from 'pg';
import { blobFolderIn, DataFolder, keyFileIn } from '../data-folder';
import { reachDatabase } from '../database';

export interface PlaceFlags {
  data?: string;
}

/** Where a gate keeps its record: a PostgreSQL server and a bucket, or the folder of `heldout serve`. */
export interface Place {
  name: string;
  pool: Pool;
  blobs?: LastingStore;
  /** Only a data folder keeps its own key. */
  keyFile?: string;
}

export async function withPlace<T>(
  { data }: PlaceFlags,
  { isNew }: { isNew: boolean },
  use: (place: Place) => Promise<T>,
): Promise<T> {
  const log = createLog('warn');
  const url = data === undefined ? setting('DATABASE_URL') : undefined;
  if (url !== undefined) {
    const { pool } = await reachDatabase(url, log);
    const place = { name: 'the database at DATABASE_URL', pool, blobs: await configuredStore() };
    return use(place).finally(() => pool.end());
  }
  const path = data ?? DEFAULT_DATA_FOLDER;
  if (!isNew && !existsSync(join(path, 'database')))
    throw new UsageError(
      `There is no database in ${path}. Name the folder with --data, or set DATABASE_URL.`,
    );
  const folder = new DataFolder(path, 'Stop that first.');
  const { openEmbeddedPostgres } = await loadEmbedded();
  const postgres = await openEmbeddedPostgres(folder.database, (err) => log.warn({ err }, 'database error'));
  const blobs = new LastingFolder(blobFolderIn(path));
  return use({ name: folder.path, pool: postgres.pool(), blobs, keyFile: keyFileIn(path) }).finally(() =>
    postgres.close(),
  );
}
