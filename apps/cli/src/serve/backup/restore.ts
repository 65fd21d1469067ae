import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createGunzip } from 'node:zlib';
import { BlobFault, blobIdOf } from '@heldout/blobs';
import { print } from '@heldout/cli-kit';
import { teamOf, withoutTeam } from '@heldout/contracts';
import { syncWithParents, UsageError } from '@heldout/platform';
import { isEmpty, loadSnapshot, markRestored, migrate } from '@heldout/store';
import { linesOf } from '../../inspect/ledger/lines';
import { keyFileIn } from '../data-folder';
import { blobsIn, type Manifest, readManifest, tableFileIn } from './manifest';
import { type Place, type PlaceFlags, withPlace } from './place';

const NEXT =
  'Start the gate, and run "heldout review". Until then its issued tokens are shut, as are the arenas that have a budget.';

export async function restore(
  folder: string | undefined,
  flags: PlaceFlags & { inPlace?: boolean },
): Promise<void> {
  if ((folder === undefined) !== Boolean(flags.inPlace))
    throw new UsageError('Give either the folder of a backup, or --in-place.');
  if (folder === undefined) return withPlace(flags, { isNew: false }, markInPlace);
  const manifest = readManifest(folder);
  await checkTables(folder, manifest);
  await withPlace(flags, { isNew: true }, (place) => load(folder, manifest, place));
}

async function markInPlace({ pool, name }: Place): Promise<void> {
  await migrate(pool);
  await markRestored(pool, null);
  print(`Marked ${name} as restored.\n${NEXT}`);
}

async function checkTables(folder: string, { tables }: Manifest): Promise<void> {
  for (const [table, hash] of Object.entries(tables)) {
    const file = tableFileIn(folder, table);
    if (!existsSync(file) || (await blobIdOf(createReadStream(file))).hash !== hash)
      throw new UsageError(`${file} is missing or damaged. Nothing was restored.`);
  }
}

/** The database comes last, so that it never names a blob or a key that is not there. */
async function load(folder: string, manifest: Manifest, place: Place): Promise<void> {
  if (!(await isEmpty(place.pool)))
    throw new UsageError(
      `There is a record in ${place.name} already, and a restore never writes over one. Name ${place.keyFile ? 'a new folder with --data' : 'an empty database'}.`,
    );
  await loadBlobs(folder, manifest, place);
  const hasKey = place.keyFile !== undefined && existsSync(keyFileIn(folder));
  if (hasKey && !existsSync(place.keyFile!)) {
    await writeFile(place.keyFile!, readFileSync(keyFileIn(folder)), { mode: 0o600, flush: true });
    await syncWithParents(place.keyFile!);
  }
  await loadSnapshot(place.pool, { ...manifest, rowsOf: (table) => rowsIn(tableFileIn(folder, table)) });
  print(`Restored the backup of ${manifest.at} into ${place.name}.`);
  if (!hasKey) print('Set HELDOUT_SIGNING_KEY_FILE to the key file that the gate had.');
  print(NEXT);
}

async function loadBlobs(folder: string, { blobs }: Manifest, place: Place): Promise<void> {
  for (const [name, bytes] of Object.entries(blobs)) {
    if (!place.blobs)
      throw new UsageError('The backup has blobs. Set HELDOUT_S3_URL and its keys, as the gate will.');
    const hash = withoutTeam(name);
    const team = teamOf(name);
    await place.blobs
      .of(team)
      .put({ hash, bytes }, blobsIn(folder).of(team).read(hash))
      .catch((error: unknown) => {
        throw error instanceof BlobFault
          ? new UsageError(`${folder}: ${error.message} The database was left empty.`)
          : error;
      });
  }
}

async function* rowsIn(file: string): AsyncIterable<string> {
  for await (const line of linesOf(createReadStream(file).pipe(createGunzip()))) if (line) yield line;
}
