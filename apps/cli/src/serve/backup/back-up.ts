import { createReadStream, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { BlobFault, blobIdOf } from '@heldout/blobs';
import { print } from '@heldout/cli-kit';
import { teamOf, withoutTeam } from '@heldout/contracts';
import { describeFileError, syncWithParents, UsageError } from '@heldout/platform';
import { type Snapshot, withSnapshot } from '@heldout/store';
import { counted } from '@heldout/wording';
import { keyFileIn } from '../data-folder';
import { BACKUP_FORMAT, blobsIn, type Manifest, manifestIn, tableFileIn } from './manifest';
import { type Place, type PlaceFlags, withPlace } from './place';

const PRIVATE = { mode: 0o600, flush: true };

export function backUp(folder: string, flags: PlaceFlags): Promise<void> {
  return withPlace(flags, { isNew: false }, async (place) => {
    makeEmptyFolder(folder);
    const { damaged, manifest } = await copy(place, folder).catch((error: unknown) => {
      for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
      throw error;
    });
    const blobs = counted(Object.keys(manifest.blobs).length, 'blob');
    print(`Backed up ${place.name} and ${blobs} into ${folder}.`);
    print(
      existsSync(keyFileIn(folder))
        ? 'It holds the private cases and the signing key, so keep it from proposers.'
        : 'It holds the private cases, so keep it from proposers. It lacks the signing key: keep that too.',
    );
    if (damaged.length > 0)
      throw new Error(
        `The store has lost or damaged these blobs, so the backup lacks them: ${damaged.join(', ')}`,
      );
  });
}

function makeEmptyFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UsageError(`Cannot use ${folder}: ${describeFileError(error)}.`);
  }
  if (readdirSync(folder).length > 0)
    throw new UsageError(
      `${folder} is not empty, and a backup never writes over anything. Name a new folder.`,
    );
}

async function copy(place: Place, folder: string): Promise<{ manifest: Manifest; damaged: string[] }> {
  const at = new Date().toISOString();
  const { migrations, tables, stored } = await withSnapshot(place.pool, async (snapshot) => {
    if (snapshot.migrations.length === 0) throw new UsageError(`No gate has ever run on ${place.name}.`);
    if (snapshot.blobs.length > 0 && !place.blobs)
      throw new UsageError('The gate has blobs. Set HELDOUT_S3_URL and its keys, as the gate has them.');
    return {
      migrations: snapshot.migrations,
      tables: await copyTables(snapshot, folder),
      stored: snapshot.blobs,
    };
  });

  const manifest: Manifest = { ...BACKUP_FORMAT, at, migrations, tables, blobs: {}, missingBlobs: [] };
  const damaged: string[] = [];
  for (const { hash: name, bytes, isHeld } of stored) {
    const hash = withoutTeam(name);
    const team = teamOf(name);
    try {
      await blobsIn(folder).of(team).put({ hash, bytes }, place.blobs!.of(team).read(hash));
      manifest.blobs[name] = bytes;
    } catch (error) {
      if (!(error instanceof BlobFault)) throw error;
      manifest.missingBlobs.push(name);
      // Any other may have been cleaned up since the snapshot.
      if (isHeld) damaged.push(name);
    }
  }
  if (place.keyFile && existsSync(place.keyFile))
    await writeFile(keyFileIn(folder), readFileSync(place.keyFile), PRIVATE);
  await writeFile(manifestIn(folder), `${JSON.stringify(manifest, null, 2)}\n`, PRIVATE);
  await syncWithParents(folder);
  return { manifest, damaged };
}

async function copyTables(snapshot: Snapshot, folder: string): Promise<Manifest['tables']> {
  const hashes: Manifest['tables'] = {};
  mkdirSync(join(folder, 'tables'), { mode: 0o700 });
  for (const table of snapshot.tables) {
    const file = tableFileIn(folder, table);
    await pipeline(snapshot.linesOf(table), createGzip(), (packed) => writeFile(file, packed, PRIVATE));
    hashes[table] = (await blobIdOf(createReadStream(file))).hash;
  }
  await syncWithParents(join(folder, 'tables'));
  return hashes;
}
