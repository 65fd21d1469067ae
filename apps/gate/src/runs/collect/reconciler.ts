import { DEFAULT_TEAM } from '@heldout/contracts';
import { LOG, type Log, repeat, type Repeating, runFields } from '@heldout/platform';
import { type Database, liveWorkers, queuesInUse, type RunRow, traitsOfLiveWorkers } from '@heldout/store';
import { SHARD_PRIORITY } from '@heldout/queue';
import { Inject, Injectable } from '@nestjs/common';
import { DATABASE } from '../../base/options';
import { Queues } from '../queue/queues';
import { Traits } from '../queue/traits';
import { RunKinds } from '../state/run-kinds';
import { Collector } from './collector';
import { ResultsProcessor } from './results.processor';
import { ShardRetries } from './shard-retries';

const PAUSE_MS = 2000;
/** A shard this young may be written down and not yet queued. */
const QUEUEING_GRACE_MS = 2000;

/** Trials go first, but a sweep that has had no result for this long gets one shard past them. */
const STARVED_MS = 4000;

/** Makes the queue agree with the database, so that no crash or wipe can strand a run. Every gate runs one. */
@Injectable()
export class Reconciler {
  private loop: Repeating | undefined;

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LOG) private readonly log: Log,
    private readonly queues: Queues,
    private readonly collector: Collector,
    private readonly retries: ShardRetries,
    private readonly kinds: RunKinds,
    private readonly traits: Traits,
    private readonly results: ResultsProcessor,
  ) {}

  start(): void {
    this.results.listenTo([DEFAULT_TEAM]);
    this.loop = repeat(
      () => this.reconcile(),
      PAUSE_MS,
      (err) => this.log.warn({ err }, 'reconciling failed'),
    );
  }

  async stop(): Promise<void> {
    await this.loop?.stop();
    await this.results.close();
  }

  private async reconcile(): Promise<void> {
    const teams = (await this.db.team.findMany({ select: { name: true } })).map(({ name }) => name);
    this.results.listenTo(teams);
    const workers = await liveWorkers(this.db);
    const inUse = await queuesInUse(this.db);
    this.queues.noteWorkers(workers);
    this.traits.noteAll(await traitsOfLiveWorkers(this.db));
    this.queues.watch(inUse, teams);
    await this.queues.readLimits().catch((err: unknown) => this.log.debug({ err }, 'limits not read'));
    const served = new Set([...inUse, ...workers.flatMap(({ queues }) => queues)]);
    for (const run of await this.db.run.findMany({ where: { status: { in: ['running', 'scored'] } } })) {
      // One run's trouble must not hold up the others.
      await this.reconcileRun(run, served).catch((err: unknown) =>
        this.log.warn({ err, ...runFields(run.id, run.proposalId) }, 'reconciling failed'),
      );
    }
  }

  private async reconcileRun(run: RunRow, served: Set<string>): Promise<void> {
    const kind = this.kinds.of(run);
    // It would wait for ever for a worker of the old config.
    if (kind.outlivesItsConfig && !served.has(run.queue) && !(await queuesInUse(this.db)).includes(run.queue))
      return kind.fail(run, 'No worker has the evaluator that it began with. Start it again.');
    await this.collector.takeUp(run.id);
    await this.queues.countBusySlots(run.queue);
    const shards = await this.db.shard.findMany({
      where: { runId: run.id, queuedAt: { lt: new Date(Date.now() - QUEUEING_GRACE_MS) } },
      orderBy: { firstCase: 'asc' },
    });
    const idleMs = Date.now() - (run.progressedAt ?? run.startedAt ?? run.createdAt).getTime();
    if (SHARD_PRIORITY[kind.split] > 0 && idleMs > STARVED_MS && shards[0])
      await this.queues.hurry(run.queue, shards[0]);
    for (const shard of shards) {
      const job = await this.queues.locate(run.queue, shard);
      if (job.state === 'live') continue;
      await this.retries.retry(shard, job);
      this.queues.forget(shard);
    }
  }
}
