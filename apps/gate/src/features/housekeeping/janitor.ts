import { LOG, type Log, repeat, type Repeating } from '@heldout/platform';
import { FAILED_JOB_LIFE_MS } from '@heldout/queue';
import { type Database, lockArena } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { dropDrafts } from '../../arenas/case-sets/set-storage';
import { addPastEvaluations } from '../../arenas/state/arena-rows';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { Heartbeats } from '../../runs/collect/heartbeats';
import { Queues, timely } from '../../runs/queue/queues';
import { deleteResults } from '../../runs/state/result-rows';
import { deleteRun } from '../../runs/state/run-rows';
import { DiscoveriesService } from '../worlds/discoveries.service';

const LONGEST_PAUSE_MS = 600_000;
const BATCH = 100;
/** A case set that is still a draft after this was left by a gate that died. */
const DRAFT_LIFE_MS = 3_600_000;

/** Deletes what has outlived its use. It never touches the ledger, proposals or events. */
@Injectable()
export class Janitor {
  private loop: Repeating | undefined;

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    @Inject(LOG) private readonly log: Log,
    private readonly queues: Queues,
    private readonly heartbeats: Heartbeats,
    private readonly discoveries: DiscoveriesService,
  ) {}

  start(): void {
    const pauseMs = Math.min(Math.max(this.limits.sweepRetentionMs / 10, 1000), LONGEST_PAUSE_MS);
    this.loop = repeat(
      () => this.tidy(),
      pauseMs,
      (err) => this.log.warn({ err }, 'tidying failed'),
    );
  }

  async stop(): Promise<void> {
    await this.loop?.stop();
  }

  private async tidy(): Promise<void> {
    const ago = (ms: number) => ({ lt: new Date(Date.now() - ms) });
    const expired = await this.db.run.findMany({
      where: { kind: 'sweep', endedAt: ago(this.limits.sweepRetentionMs) },
      select: { id: true, arenaName: true, evaluations: true },
      take: BATCH,
    });
    for (const { id, arenaName: name, evaluations } of expired) {
      await this.db.$transaction(async (tx) => {
        await deleteResults(tx, id);
        // Under the arena's lock, so that its evaluations are never seen in neither place.
        await lockArena(tx, name);
        if (await deleteRun(tx, id)) await addPastEvaluations(tx, name, evaluations);
      });
    }
    if (expired.length === BATCH) this.loop?.wake();

    await this.discoveries.forget(ago(this.limits.sweepRetentionMs));
    await dropDrafts(this.db, { createdAt: ago(DRAFT_LIFE_MS) });
    await this.heartbeats.forgetTheSilent();
    // BullMQ drops an old failed job only when another fails.
    await Promise.all(
      this.queues.all.map((queue) => timely(queue.clean(FAILED_JOB_LIFE_MS, 1000, 'failed'))),
    );
  }
}
