import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { BlobFault, blobIdOf, configuredStore, type LastingStore } from '@heldout/blobs';
import { messageOf, setting, sizeSetting } from '@heldout/platform';
import { type Check, checksOf } from './check';

const { ok, warn, fail, skip } = checksOf('blobs');

/** A gate's settings have DATABASE_URL, and must let it write. A worker's need only let it read. */
export async function checkBlobs(): Promise<Check[]> {
  const store = await configuredStore();
  if (!store) return [skip('HELDOUT_S3_URL is not set. Without it, a fleet takes only small text files.')];
  const isGate = setting('DATABASE_URL') !== undefined;
  const isCacheSmall = !isGate && sizeSetting('HELDOUT_CACHE_GB') < 2 * sizeSetting('HELDOUT_STRATEGY_GB');
  try {
    await (isGate ? tryWriting(store) : tryReading(store));
  } catch (error) {
    return [fail(`HELDOUT_S3_URL: cannot ${isGate ? 'use' : 'read'} the bucket: ${messageOf(error)}`)];
  }
  return [
    ok(isGate ? 'The bucket took a blob, gave it back and deleted it.' : 'The bucket can be read.'),
    ...(isCacheSmall ? [warn('HELDOUT_CACHE_GB cannot hold both sides of the largest trial.')] : []),
  ];
}

async function tryWriting(store: LastingStore): Promise<void> {
  const content = randomBytes(32);
  const blob = await blobIdOf([content]);
  await store.put(blob, [content]);
  await buffer(store.read(blob.hash)).finally(() => store.delete([blob.hash]));
  // It discards nothing, but needs the same right to list.
  await store.discardUnfinished(new Date(0));
}

/** Only a caller who is let in is told that a key is missing. */
async function tryReading(store: LastingStore): Promise<void> {
  await buffer(store.read(randomBytes(32).toString('hex'))).catch((error: unknown) => {
    if (!(error instanceof BlobFault)) throw error;
  });
}
