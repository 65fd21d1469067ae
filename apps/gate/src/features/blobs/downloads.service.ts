import { BlobFault, type LastingStore } from '@heldout/blobs';
import { type Caller, GateError } from '@heldout/contracts';
import { LOG, type Log } from '@heldout/platform';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { blobsSeenBy } from '../../arenas/strategies/blob-rows';
import { teamOfCaller } from '../../base/access/reach';
import { found } from '../../base/not-found';
import { BLOB_STORE, DATABASE } from '../../base/options';
import { required, storeOutage } from './store-faults';

@Injectable()
export class DownloadsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(BLOB_STORE) private readonly store: LastingStore | null,
    @Inject(LOG) private readonly log: Log,
  ) {}

  /** Each chunk waits for the next, so the last of a damaged blob is never given. There is at least one. */
  async *read(caller: Caller, hash: string): AsyncGenerator<Uint8Array, void> {
    const seen = await blobsSeenBy(this.db, caller, [hash]);
    found(seen.get(hash) ?? null, 'blob', hash, "A sweep's blobs expire with it.");
    const store = required(this.store).of(teamOfCaller(caller));
    let waiting: Uint8Array | undefined;
    try {
      for await (const chunk of store.read(hash)) {
        if (waiting) yield waiting;
        waiting = chunk;
      }
    } catch (err) {
      if (!(err instanceof BlobFault)) throw storeOutage(err);
      this.log.error({ err }, 'the blob store is damaged');
      throw new GateError('BLOB_DAMAGED', `The blob ${hash} ${err.what} in the gate's store.`, {
        hint: 'Restore it from a backup, or send the file again with --resend.',
      });
    }
    yield waiting ?? new Uint8Array();
  }
}
