import type { BlobFile, BlobId } from '@heldout/contracts';
import { blobsOf, type LocalBlob, readBlob, saveBlob, sendBlobs, type SendOptions } from '../blobs';
import { ArenaCalls } from './arenas';

export class BlobCalls extends ArenaCalls {
  /** Sends those that the gate lacks, and gives them all as the `blobs` of a proposal. See `localBlob`. */
  async sendBlobs(
    local: Record<string, LocalBlob>,
    options: SendOptions = {},
  ): Promise<Record<string, BlobFile>> {
    await sendBlobs(this.transport, local, options);
    return blobsOf(local);
  }

  /** Throws after the last chunk if they are not that blob. */
  blob(blob: BlobId): AsyncIterable<Uint8Array> {
    return readBlob(this.transport, blob);
  }

  /** Writes `file` whole and checked, or leaves it as it was. */
  saveBlob(blob: BlobFile, file: string): Promise<void> {
    return saveBlob(this.transport, blob, file);
  }
}
