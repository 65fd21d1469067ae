import { COMMON, DEFAULT_TEAM, type LiveWorker, type ShardId } from '@heldout/contracts';
import { LOG, type Log, logQueueError, withDeadline } from '@heldout/platform';
import {
  builtInQueueName,
  isResultsQueue,
  JOB_NAMES,
  jobIdOf,
  type PackedShardJob,
  pauseSignal,
  type QueueBackend,
  resultsQueueOf,
  SHARD_JOB,
  SHARD_PRIORITY,
  type Signals,
  spaceOf,
  withdrawalSignal,
} from '@heldout/queue';
import { DomainRegistry, isBuiltIn } from '@heldout/scoring';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Queue } from 'bullmq';
import { QUEUE_BACKEND } from '../../base/options';
import { FairTurns, frontOf } from './fair-turns';

const CALL_TIMEOUT_MS = 5000;
const BUSY_COUNT_LIFE_MS = 250;
/** A worker looks for it after each call, and a call may take a day. */
const WITHDRAWAL_LIFE_MS = 25 * 3_600_000;

export type ShardWhereabouts = { state: 'live' } | { state: 'gone'; fault?: string; partial?: string };

const isLive = (state: string) => !['completed', 'failed', 'unknown'].includes(state);
export const timely = <T>(call: Promise<T>) => withDeadline(call, CALL_TIMEOUT_MS, 'A call to the queue');

/** The gate's side of BullMQ. No call waits out an outage. */
@Injectable()
export class Queues implements OnApplicationShutdown {
  private readonly queues = new Map<string, Queue>();
  private readonly builtIn: string[];
  private readonly turns = new Map<string, FairTurns>();
  private teams = [DEFAULT_TEAM];
  private watched: Queue[] = [];
  private readonly busy = new Map<string, { slots: number; at: number }>();
  private readonly limits = new Map<string, number | null>();
  private workers: Pick<LiveWorker, 'threads' | 'queues'>[] = [];

  constructor(
    @Inject(QUEUE_BACKEND) private readonly backend: QueueBackend,
    @Inject(LOG) private readonly log: Log,
    domains: DomainRegistry,
  ) {
    const threaded = domains.all.filter(isBuiltIn);
    this.builtIn = threaded.map(builtInQueueName);
    this.watch([], this.teams);
  }

  async add(name: string, team: string, jobs: PackedShardJob[], delayMs: number): Promise<void> {
    const turns = this.turnsOn(name);
    const bulk = jobs.map((job) => ({
      name: JOB_NAMES.shard,
      data: job,
      opts: {
        ...SHARD_JOB,
        jobId: jobIdOf(job),
        delay: delayMs,
        priority: turns?.next(team, job.split) ?? SHARD_PRIORITY[job.split],
      },
    }));
    await timely(this.backend.add(this.named(name), bulk));
    await this.countBusySlots(name);
  }

  /** A job that a worker already holds makes no further call, and its result is dropped when it comes. */
  async withdraw(name: string, shards: ShardId[]): Promise<void> {
    const queue = this.named(name);
    const withdraw = async (id: string) => {
      if (await queue.remove(id)) this.backend.savedSheets.discard(id);
      else await this.signalsOf(name).raise(withdrawalSignal(id), WITHDRAWAL_LIFE_MS);
    };
    await timely(Promise.all(shards.map(jobIdOf).map(withdraw)));
  }

  /** Moves a sweep's shard into the lane of trials, if it still waits. */
  async hurry(name: string, shard: ShardId): Promise<void> {
    const job = await timely(this.named(name).getJob(jobIdOf(shard)));
    if (job && (await timely(job.getState())) === 'prioritized')
      await timely(job.changePriority({ priority: SHARD_PRIORITY.trial }));
  }

  /** Looks in the order in which a shard travels, so one that moves on meanwhile is still found. */
  async locate(name: string, shard: ShardId): Promise<ShardWhereabouts> {
    const queue = this.named(name);
    const id = jobIdOf(shard);
    const state = await timely(queue.getJobState(id));
    if (isLive(state) || isLive(await timely(this.named(resultsQueueOf(spaceOf(name))).getJobState(id))))
      return { state: 'live' };
    const job = state === 'failed' ? await timely(queue.getJob(id)) : undefined;
    return {
      state: 'gone',
      fault: state === 'failed' ? (job?.failedReason ?? 'its worker died') : undefined,
      partial: this.backend.savedSheets.lastOf(id, job),
    };
  }

  /** For a job that is gone, once what it left is in the database. */
  forget(shard: ShardId): void {
    this.backend.savedSheets.discard(jobIdOf(shard));
  }

  async pausedSeconds(name: string): Promise<number> {
    return Math.ceil((await timely(this.signalsOf(name).msLeft(pauseSignal(name)))) / 1000);
  }

  /** The last count, so that it can be read inside a transaction. */
  busySlots(name: string): number {
    return this.busy.get(name)?.slots ?? 0;
  }

  /** An evaluator's limit on calls, or else the threads of the last heartbeats. */
  allSlots(name: string): number {
    return (
      this.limits.get(name) ??
      this.workers.reduce((sum, { threads, queues }) => sum + (queues.includes(name) ? threads : 0), 0)
    );
  }

  noteWorkers(workers: Pick<LiveWorker, 'threads' | 'queues'>[]): void {
    this.workers = workers;
  }

  async readLimits(): Promise<void> {
    const limited = this.watched.filter(({ name }) => !this.builtIn.includes(name) && !isResultsQueue(name));
    await Promise.all(
      limited.map(async (queue) => this.limits.set(queue.name, await timely(queue.getGlobalConcurrency()))),
    );
  }

  async countBusySlots(name: string): Promise<void> {
    const last = this.busy.get(name) ?? { slots: 0, at: -Infinity };
    if (performance.now() - last.at < BUSY_COUNT_LIFE_MS) return;
    this.busy.set(name, Object.assign(last, { at: performance.now() }));
    last.slots = await timely(this.named(name).getActiveCount());
    const turns = this.turnsOn(name);
    if (turns) await this.observe(this.named(name), turns);
  }

  /** An evaluator's queue is watched from before its first job, and only while an arena sends jobs to it. */
  watch(inUse: string[], teams: string[]): void {
    this.teams = teams;
    const results = [COMMON, ...inUse.map(spaceOf)].map(resultsQueueOf);
    this.watched = [...new Set([...results, ...this.builtIn, ...inUse])].map((name) => this.named(name));
  }

  get all(): Queue[] {
    return this.watched;
  }

  async ping(): Promise<void> {
    await timely(this.backend.probe(this.named(resultsQueueOf(COMMON))));
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.allSettled([...this.queues.values()].map((queue) => timely(queue.close())));
  }

  /** Only where several teams meet. */
  private turnsOn(name: string): FairTurns | undefined {
    if (this.teams.length === 1 || spaceOf(name) !== COMMON) return undefined;
    if (!this.turns.has(name)) this.turns.set(name, new FairTurns());
    return this.turns.get(name);
  }

  private async observe(queue: Queue, turns: FairTurns): Promise<void> {
    const waiting = await timely(queue.getPrioritizedCount());
    const priorityAt = async (rank: number) =>
      (await queue.getJobs(['prioritized'], rank, rank, true))[0]?.priority;
    const front = await timely(frontOf(waiting, priorityAt));
    // A job that ends between BullMQ's two calls comes back undefined.
    if (front !== undefined || waiting === 0) turns.observe(front, waiting);
  }

  private signalsOf(queue: string): Signals {
    return this.backend.space(spaceOf(queue)).signals;
  }

  private named(name: string): Queue {
    let queue = this.queues.get(name);
    if (!queue) {
      queue = new Queue(name, this.backend.space(spaceOf(name)).prompt).on('error', (err) =>
        logQueueError(this.log, err),
      );
      this.queues.set(name, queue);
    }
    return queue;
  }
}
