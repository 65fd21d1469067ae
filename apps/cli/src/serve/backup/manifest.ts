import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LastingFolder } from '@heldout/blobs';
import { Hash, Timestamp } from '@heldout/contracts';
import { readTextFile, UsageError } from '@heldout/platform';
import { z } from 'zod';

export const BACKUP_FORMAT = { format: 'heldout-backup', v: 1 } as const;

/** It is written last, so a folder that has one is whole. */
const Manifest = z.object({
  format: z.literal(BACKUP_FORMAT.format),
  v: z.literal(BACKUP_FORMAT.v),
  at: Timestamp,
  migrations: z.array(z.string()),
  tables: z.record(z.string().regex(/^\w+$/), Hash).describe("The hash of each one's file."),
  blobs: z.record(z.string(), z.int()).describe('Their sizes.'),
  missingBlobs: z.array(z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

export const manifestIn = (folder: string): string => join(folder, 'backup.json');
export const tableFileIn = (folder: string, table: string): string =>
  join(folder, 'tables', `${table}.jsonl.gz`);
export const blobsIn = (folder: string): LastingFolder => new LastingFolder(join(folder, 'blobs'));

export function readManifest(folder: string): Manifest {
  const file = manifestIn(folder);
  if (!existsSync(file))
    throw new UsageError(`${folder} has no backup.json, so it is no backup, or one that was cut short.`);
  const text = readTextFile(file, 'The backup');
  try {
    return Manifest.parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${file} is damaged, or from a later release.`);
  }
}
