import type { LastingStore } from '@heldout/blobs';
import { LIMITS, teamOf, withoutTeam } from '@heldout/contracts';
import { LOG, type Log, repeat, type Repeating } from '@heldout/platform';
import { type Database, lockBlobs, type Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { BLOB_STORE, DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { DOOM_LIFE_MS, dropUnfinishedUploads } from './upload-rows';

const SHORTEST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 600_000;
const BATCH = 50;
/** An upload that is older was left by a gate that died. */
const UPLOAD_LIFE_MS = LIMITS.uploadSeconds * 1000 + 3_600_000;

const ago = (ms: number) => new Date(Date.now() - ms);

/**
 * Deletes the blobs that no strategy holds. Each is first doomed in the database, after which nothing can come to hold
 * it and no upload of it can begin, and only then deleted from the store.
 */
@Injectable()
export class BlobCleaner {
  private loop: Repeating | undefined;

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(BLOB_STORE) private readonly store: LastingStore | null,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    @Inject(LOG) private readonly log: Log,
  ) {}

  start(): void {
    const { store } = this;
    if (!store) return;
    this.loop = repeat(
      () => this.clean(store),
      Math.min(Math.max(this.limits.unusedBlobMs / 10, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS),
      (err) => this.log.warn({ err }, 'cleaning up blobs failed'),
    );
  }

  async stop(): Promise<void> {
    await this.loop?.stop();
  }

  private async clean(store: LastingStore): Promise<void> {
    const doomedAt = new Date();
    const doomed = await this.db.$transaction((tx) => this.doom(tx, doomedAt));
    if (doomed.length > 0) {
      for (const team of new Set(doomed.map(teamOf)))
        await store.of(team).delete(doomed.filter((hash) => teamOf(hash) === team).map(withoutTeam));
      await this.db.blob.deleteMany({ where: { hash: { in: doomed }, doomedAt } });
      this.log.info({ blobs: doomed.length }, 'unused blobs deleted');
    }
    if (doomed.length === BATCH) return this.loop?.wake();
    for (const { name } of await this.db.team.findMany())
      await store.of(name).discardUnfinished(ago(UPLOAD_LIFE_MS));
  }

  private async doom(tx: Transaction, doomedAt: Date): Promise<string[]> {
    await lockBlobs(tx);
    await dropUnfinishedUploads(tx, ago(UPLOAD_LIFE_MS));
    const unused = await tx.blob.findMany({
      where: {
        wantedAt: { lt: ago(this.limits.unusedBlobMs) },
        OR: [{ doomedAt: null }, { doomedAt: { lt: ago(DOOM_LIFE_MS) } }],
        uploads: { none: { isComplete: false } },
        sightings: { none: {} },
        sweeps: { none: {} },
      },
      select: { hash: true },
      take: BATCH,
    });
    const hashes = unused.map(({ hash }) => hash);
    if (hashes.length === 0) return hashes;
    await tx.upload.deleteMany({ where: { hash: { in: hashes } } });
    await tx.blob.updateMany({ where: { hash: { in: hashes } }, data: { doomedAt } });
    return hashes;
  }
}
