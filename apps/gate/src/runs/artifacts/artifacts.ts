import { buffer } from 'node:stream/consumers';
import type { ShardId } from '@heldout/contracts';
import { jobIdOf, type QueueBackend } from '@heldout/queue';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { DATABASE, QUEUE_BACKEND } from '../../base/options';

/** Takes the files that a report names into the record. It needs no lock, so a large one holds up no run. */
@Injectable()
export class Artifacts {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(QUEUE_BACKEND) private readonly backend: QueueBackend,
  ) {}

  /** Safe to call twice. Throws `BlobFault` if the queue has lost one. */
  async keep(space: string, shard: ShardId, hashes: string[]): Promise<void> {
    const { runId } = shard;
    const parcels = this.backend.space(space).parcelsOf(jobIdOf(shard));
    for (const hash of hashes) {
      if (await this.db.artifactUse.count({ where: { hash, runId } })) continue;
      const content = await buffer(parcels.read(hash));
      await this.db.$transaction(async (tx) => {
        if (!(await tx.run.count({ where: { id: runId } }))) return;
        await tx.artifact.createMany({ data: { hash, content }, skipDuplicates: true });
        await tx.artifactUse.createMany({ data: { hash, runId }, skipDuplicates: true });
      });
    }
    await parcels.delete(hashes);
  }
}
