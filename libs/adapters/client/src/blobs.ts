import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
// By their own paths, so that a program which imports the client loads no logger or metrics.
import { BlobFault, blobIdOf, checkedAgainst } from '@heldout/blobs/checks';
import type { BlobFile, BlobId, MissingBlobs } from '@heldout/contracts';
import { fewAtOnce } from '@heldout/platform/few-at-once';
import { GateUnreachable, type Transport } from './transport';

const UPLOADS_AT_ONCE = 4;
const READ_BYTES = 256 * 1024;

/** A blob that is at hand. `open` may be called more than once. */
export interface LocalBlob {
  blob: BlobFile;
  open(): AsyncIterable<Uint8Array>;
}

export interface SendOptions {
  /** Where they are bound, so that an arena which takes no blobs says so before any is sent. */
  arena?: string;
  /** Send even those that the gate has, which mends a damaged copy. */
  resend?: boolean;
  /** Told what is about to be sent, if anything is. */
  onSend?: (blobs: BlobId[]) => void;
}

/** A download ended early. The gate ends one so if its copy turns out to be damaged. */
export class BrokenTransfer extends GateUnreachable {}

/** Reads a file once, for its hash. */
export async function localBlob(path: string): Promise<LocalBlob> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  async function* chunks() {
    for (let read; (read = (await file.read(buffer)).bytesRead) > 0;) yield buffer.subarray(0, read);
  }
  try {
    const isExecutable = ((await file.stat()).mode & 0o100) !== 0;
    return {
      blob: { ...(await blobIdOf(chunks())), ...(isExecutable && { executable: true }) },
      open: () => createReadStream(path),
    };
  } finally {
    await file.close();
  }
}

export const blobsOf = (local: Record<string, LocalBlob>): Record<string, BlobFile> =>
  Object.fromEntries(Object.entries(local).map(([name, { blob }]) => [name, blob]));

export async function sendBlobs(
  transport: Transport,
  local: Record<string, LocalBlob>,
  { arena, resend, onSend }: SendOptions,
): Promise<void> {
  const request = { body: { blobs: blobsOf(local), arena }, isRepeatable: true };
  const missing = new Set((await transport.json<MissingBlobs>('POST', '/v1/blobs/missing', request)).missing);
  const byHash = new Map(Object.entries(local).map((named) => [named[1].blob.hash, named]));
  const left = [...byHash.values()].filter(([, { blob }]) => resend === true || missing.has(blob.hash));
  if (left.length > 0) onSend?.(left.map(([, { blob }]) => blob));
  await fewAtOnce(UPLOADS_AT_ONCE, left, ([name, each]) => sendBlob(transport, name, each));
}

async function sendBlob(transport: Transport, name: string, local: LocalBlob): Promise<void> {
  const { hash, bytes } = local.blob;
  // A fault at this end would otherwise pass for a lost connection, and be ridden out.
  let ownFault: Error | undefined;
  async function* chunks() {
    let isReading = true;
    try {
      for await (const chunk of checkedAgainst(local.blob, local.open())) {
        isReading = false;
        yield chunk;
        isReading = true;
      }
    } catch (error) {
      if (isReading)
        ownFault =
          error instanceof BlobFault
            ? new Error(`${name} changed while it was being sent.`)
            : (error as Error);
      throw error;
    }
  }
  const upload = () => {
    if (ownFault) throw ownFault;
    return chunks();
  };
  await transport
    .json('PUT', `/v1/blobs/${hash}`, { upload, uploadBytes: bytes, isRepeatable: true })
    .catch((error: unknown) => {
      throw ownFault ?? error;
    });
}

export async function* readBlob(transport: Transport, blob: BlobId): AsyncIterable<Uint8Array> {
  const { body } = await transport.send('GET', `/v1/blobs/${encodeURIComponent(blob.hash)}`, {
    streams: true,
  });
  try {
    yield* checkedAgainst(blob, body as AsyncIterable<Uint8Array>);
  } catch (cause) {
    if (cause instanceof BlobFault) throw cause;
    throw new BrokenTransfer(
      `The blob ${blob.hash} did not arrive whole. The connection was lost, or the gate found that its copy was changed or cut short, which its log would say. If so, send that file again with --resend.`,
      { cause },
    );
  }
}

export async function saveBlob(transport: Transport, blob: BlobFile, path: string): Promise<void> {
  const draft = join(dirname(path), `.heldout-${randomUUID()}.partial`);
  try {
    await writeFile(draft, readBlob(transport, blob), { mode: blob.executable ? 0o777 : 0o666, flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
