import type { Chunks } from './blob-store';

/**
 * Cuts a stream into parts of one size, and a last one, which comes only once the stream has ended well. Every part is
 * the same buffer, so it is good until the next is asked for.
 */
export async function* partsOf(chunks: Chunks, partBytes: number): AsyncIterable<Uint8Array> {
  const part = Buffer.alloc(Math.max(partBytes, 1));
  let filled = 0;
  for await (const chunk of chunks) {
    for (let taken = 0; taken < chunk.length;) {
      if (filled === part.length) {
        yield part;
        filled = 0;
      }
      const piece = chunk.subarray(taken, taken + part.length - filled);
      part.set(piece, filled);
      filled += piece.length;
      taken += piece.length;
    }
  }
  yield part.subarray(0, filled);
}
