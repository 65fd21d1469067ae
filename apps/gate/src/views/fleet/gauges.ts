import { type CaseSetPins, teamOf } from '@heldout/contracts';
import { shareLeft } from '@heldout/decision';
import { MetricsRegistry, withDeadline } from '@heldout/platform';
import { isResultsQueue, spaceOf } from '@heldout/queue';
import { type Database, liveWorkers } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { wearOf } from '../../arenas/case-sets/wear';
import { Meters } from '../../base/meters';
import { DATABASE } from '../../base/options';
import { Queues } from '../../runs/queue/queues';
import { FleetService } from './fleet.service';

const READ_TIMEOUT_MS = 3000;
const UNFINISHED = ['queued', 'running', 'failed'];

/** State that all gates share, read at each scrape. Every gate reports the same values, so take their maximum. */
@Injectable()
export class Gauges {
  private readonly up;
  private readonly jobs;
  private readonly oldestJob;
  private readonly workers;
  private readonly proposals;
  private readonly championScore;
  private readonly alphaSpent;
  private readonly setTrials;
  private readonly setBudget;
  private readonly arenaInfo;
  private readonly queueInfo;
  private readonly notifications;
  private readonly oldestNotification;
  private refreshing: Promise<unknown> | undefined;

  constructor(
    registry: MetricsRegistry,
    @Inject(DATABASE) private readonly db: Database,
    private readonly fleet: FleetService,
    private readonly queues: Queues,
    private readonly meters: Meters,
  ) {
    const gauge = (name: string, help: string, ...labelNames: string[]) =>
      new Gauge({ name, help, labelNames, registers: [registry] });
    this.up = gauge('heldout_dependency_up', 'Whether this gate can read it.', 'dependency');
    this.jobs = gauge('heldout_queue_jobs', 'Jobs in a queue.', 'queue', 'state');
    this.oldestJob = gauge(
      'heldout_queue_oldest_job_age_seconds',
      'Of the oldest job that waits or runs.',
      'queue',
    );
    this.workers = gauge('heldout_queue_workers', 'Live workers that take its shards.', 'queue');
    this.proposals = gauge('heldout_proposals', 'Proposals with no verdict yet.', 'arena', 'status');
    this.championScore = gauge(
      'heldout_champion_score',
      "The champion's mean primary metric in its latest trial.",
      'arena',
    );
    this.alphaSpent = gauge('heldout_alpha_spent', "The sum of the alphas of an arena's trials.", 'arena');
    this.setTrials = gauge('heldout_set_trials', 'Trials that have worn the private set in use.', 'arena');
    this.setBudget = gauge(
      'heldout_set_budget_left',
      "The share of that set's budget that is left.",
      'arena',
    );
    this.arenaInfo = gauge('heldout_arena_info', 'Always 1. It tells whose an arena is.', 'arena', 'team');
    this.queueInfo = gauge('heldout_queue_info', 'Always 1. It tells whose a queue is.', 'queue', 'team');
    this.notifications = gauge('heldout_notifications_waiting', 'Notifications that are not yet delivered.');
    this.oldestNotification = gauge(
      'heldout_notifications_oldest_age_seconds',
      'Of the oldest notification that is not yet delivered.',
    );
  }

  /** Scrapes have no rate limit, so those that come together share one reading. */
  async refresh(): Promise<void> {
    this.refreshing ??= Promise.all([
      this.from('queue', this.readQueues(), [this.jobs, this.oldestJob, this.queueInfo]),
      this.from('database', this.readDatabase(), [
        this.workers,
        this.proposals,
        this.championScore,
        this.alphaSpent,
        this.setTrials,
        this.setBudget,
        this.arenaInfo,
        this.notifications,
        this.oldestNotification,
      ]),
    ]).finally(() => (this.refreshing = undefined));
    await this.refreshing;
  }

  /** In an outage its gauges vanish rather than go stale, and the rest of the scrape still works. */
  private async from(dependency: string, reading: Promise<() => void>, gauges: Gauge[]): Promise<void> {
    const fill = await withDeadline(reading, READ_TIMEOUT_MS, dependency).catch(() => undefined);
    for (const gauge of gauges) {
      gauge.reset();
      // One with no labels is reset to 0, which would pass for a reading.
      gauge.remove({});
    }
    fill?.();
    this.up.set({ dependency }, fill ? 1 : 0);
  }

  private async readQueues(): Promise<() => void> {
    const states = await this.fleet.statesOf(this.queues.all);
    return () => {
      for (const { name: queue, jobs, oldestJobSeconds } of states) {
        for (const [state, count] of Object.entries(jobs)) this.jobs.set({ queue, state }, count);
        this.oldestJob.set({ queue }, oldestJobSeconds);
        this.queueInfo.set({ queue, team: spaceOf(queue) }, 1);
      }
    };
  }

  private async readDatabase(): Promise<() => void> {
    const workers = await liveWorkers(this.db);
    const arenas = await this.db.arena.findMany({
      where: { archivedAt: null },
      orderBy: { createdAt: 'asc' },
      select: { name: true, championScore: true, alphaSpent: true, caseSets: true },
    });
    const pinned = arenas.flatMap(({ name, caseSets }) => {
      const { cases } = JSON.parse(caseSets) as CaseSetPins;
      return cases ? [{ arenaName: name, role: 'cases', hash: cases.hash }] : [];
    });
    const sets = await this.db.caseSet.findMany({ where: { OR: pinned } });
    const unfinished = await this.db.proposal.groupBy({
      by: ['arenaName', 'status'],
      where: { status: { in: UNFINISHED } },
      _count: true,
    });
    const undelivered = await this.db.notification.aggregate({
      where: { status: 'waiting' },
      _count: true,
      _min: { createdAt: true },
    });

    return () => {
      const since = undelivered._min.createdAt;
      this.notifications.set(undelivered._count);
      this.oldestNotification.set(since ? (Date.now() - since.getTime()) / 1000 : 0);
      for (const { name: queue } of this.queues.all.filter(({ name }) => !isResultsQueue(name))) {
        this.workers.set({ queue }, workers.filter(({ queues }) => queues.includes(queue)).length);
      }
      for (const { name, championScore, alphaSpent } of arenas) {
        const arena = this.meters.labelOf(name);
        for (const status of UNFINISHED) this.proposals.set({ arena, status }, 0);
        this.arenaInfo.set({ arena, team: teamOf(name) }, 1);
        if (arena !== name) continue;
        this.alphaSpent.set({ arena }, alphaSpent);
        if (championScore !== null) this.championScore.set({ arena }, championScore);
      }
      for (const set of sets.filter(({ arenaName }) => this.meters.labelOf(arenaName) === arenaName)) {
        this.setTrials.set({ arena: set.arenaName }, set.trials);
        this.setBudget.set({ arena: set.arenaName }, shareLeft(wearOf(set)));
      }
      for (const { arenaName, status, _count } of unfinished)
        this.proposals.inc({ arena: this.meters.labelOf(arenaName), status }, _count);
    };
  }
}
