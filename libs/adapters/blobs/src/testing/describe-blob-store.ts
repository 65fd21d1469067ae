import { hash, randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { BlobFault } from '../blob-store';

/** Exactly one part of an upload to S3, and two with a remainder. */
const LARGE = [8 * 1024 * 1024, 17_000_000];

/** `open` gives an empty store, the names of all that it keeps, and a way to spoil a blob behind its back. */
export function describeBlobStore(name, open) {
  describe(`the blob store in ${name}`, () => {
    let store, kept, spoil;
    beforeEach(async () => ({ store, kept, spoil } = await open()));

    const idOf = (content) => ({ hash: hash('sha256', content), bytes: Buffer.byteLength(content) });
    const put = (text) => store.put(idOf(text), [Buffer.from(text)]).then(() => idOf(text));

    it.each([0, 1, 1024 * 1024, 2_500_000, ...LARGE])('gives back %d bytes by their hash', async (bytes) => {
      const content = randomBytes(bytes);
      const blob = idOf(content);

      await store.put(blob, [content.subarray(0, bytes >> 1), content.subarray(bytes >> 1)]);

      expect(content.equals(await buffer(store.read(blob.hash)))).toBe(true);
    });

    it('keeps the same bytes once, though they are put twice at once', async () => {
      await Promise.all([put('same'), put('same')]);

      expect(await kept()).toHaveLength(1);
    });

    it.each([8, LARGE[1]])('keeps nothing of a source of %d bytes that fails', async (bytes) => {
      const content = randomBytes(bytes);
      function* cutShort() {
        yield content.subarray(0, -1);
        throw new Error('cut');
      }

      await expect(store.put(idOf(content), cutShort())).rejects.toThrow('cut');
      expect(await kept()).toEqual([]);
    });

    it.each([8, LARGE[1]])('keeps its copy of %d bytes when others come under that hash', async (bytes) => {
      const content = randomBytes(bytes);
      const blob = idOf(content);
      await store.put(blob, [content]);

      for (const other of [[Buffer.alloc(bytes)], [content.subarray(1)], [content, content]])
        await expect(store.put(blob, other)).rejects.toThrow(BlobFault);

      expect(await kept()).toHaveLength(1);
      expect(content.equals(await buffer(store.read(blob.hash)))).toBe(true);
    });

    it('notices a blob that was changed, and mends it when it is put again', async () => {
      const blob = await put('true');
      await spoil(blob.hash);

      await expect(buffer(store.read(blob.hash))).rejects.toThrow(/was changed or cut short/);
      await put('true');
      expect(String(await buffer(store.read(blob.hash)))).toBe('true');
    });

    it('deletes only what it is told to, and does not mind doing so twice', async () => {
      const gone = await put('gone');
      const staying = await put('staying');

      await store.delete([gone.hash]);
      await store.delete([gone.hash]);

      await expect(buffer(store.read(gone.hash))).rejects.toThrow(BlobFault);
      expect(String(await buffer(store.read(staying.hash)))).toBe('staying');
    });

    it('takes nothing but a hash for a name', async () => {
      await expect(buffer(store.read('../other'))).rejects.toThrow(/SHA-256/);
    });
  });
}
