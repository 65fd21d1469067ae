import type { LocalBlob } from '@heldout/client';

/** Files as they will be sent: texts in the request, and blobs ahead of it. Null deletes a name. */
export interface LocalFiles {
  files: Record<string, string | null>;
  blobs: Record<string, LocalBlob>;
}

export const jsonBytesOf = (text: string): number => Buffer.byteLength(JSON.stringify(text));
