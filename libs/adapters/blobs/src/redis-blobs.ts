import { randomUUID } from 'node:crypto';
import type { BlobId } from '@heldout/contracts';
import type { Cluster, Redis } from 'ioredis';
import { BlobFault, type BlobStore, checkedAgainst, type Chunks, nameOf } from './blob-store';

const CHUNK_BYTES = 1024 * 1024;

/** For bytes on their way between processes: each blob lapses after `lifeMs`, and a wipe loses it. */
export class RedisBlobs implements BlobStore {
  constructor(
    private readonly redis: Redis | Cluster,
    private readonly prefix: string,
    private readonly lifeMs: number,
  ) {}

  async put(blob: BlobId, chunks: Chunks): Promise<void> {
    const unfinished = `${this.prefix}:${randomUUID()}`;
    try {
      await this.redis.set(unfinished, '', 'PX', this.lifeMs);
      for await (const chunk of checkedAgainst(blob, chunks))
        await this.redis.append(unfinished, Buffer.from(chunk));
      await this.redis.rename(unfinished, this.keyOf(blob.hash));
    } finally {
      await this.redis.del(unfinished);
    }
  }

  async *read(hash: string): AsyncIterable<Uint8Array> {
    if (!(await this.redis.exists(this.keyOf(hash)))) throw new BlobFault(hash, 'is missing');
    yield* checkedAgainst({ hash }, this.chunksOf(this.keyOf(hash)));
  }

  async delete(hashes: string[]): Promise<void> {
    await Promise.all(hashes.map((hash) => this.redis.del(this.keyOf(hash))));
  }

  private async *chunksOf(key: string): AsyncIterable<Uint8Array> {
    for (let start = 0; ; start += CHUNK_BYTES) {
      const chunk = await this.redis.getrangeBuffer(key, start, start + CHUNK_BYTES - 1);
      yield chunk;
      if (chunk.length < CHUNK_BYTES) return;
    }
  }

  private keyOf(hash: string): string {
    return `${this.prefix}:${nameOf(hash)}`;
  }
}
