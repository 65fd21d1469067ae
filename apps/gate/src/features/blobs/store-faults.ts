import type { LastingStore } from '@heldout/blobs';
import { GateError } from '@heldout/contracts';
import { codeOf } from '@heldout/platform';
import { unavailable } from '../../base/unavailable';

export function required(store: LastingStore | null): LastingStore {
  if (store) return store;
  throw new GateError('WRONG_STATE', 'This gate has no blob store, so it takes only small text files.', {
    hint: 'Its operator can set HELDOUT_S3_URL, for the gates and the workers. See docs/guides/files.md.',
  });
}

/** The cause goes to the log alone, since it may name a bucket or a path. */
export function storeOutage(cause: unknown): GateError {
  const isFull = ['ENOSPC', 'EDQUOT'].includes(codeOf(cause) ?? '');
  const error = unavailable(isFull ? "The blob store's disk is full." : 'The blob store cannot be used.');
  return Object.assign(error, { cause });
}
