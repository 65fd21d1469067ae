import type { Caller, Fleet, QueueState } from '@heldout/contracts';
import { packageVersion } from '@heldout/platform';
import { RESULTS_QUEUE } from '@heldout/queue';
import { type Database, liveWorkers, queuesInUse } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import type { Job, Queue } from 'bullmq';
import { maySee } from '../../base/access/sight';
import { DATABASE } from '../../base/options';
import { unavailable } from '../../base/unavailable';
import { Queues, timely } from '../../runs/queue/queues';

const OPEN_STATES = ['waiting', 'prioritized', 'active'] as const;

@Injectable()
export class FleetService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly queues: Queues,
  ) {}

  async describe(caller: Caller): Promise<Fleet> {
    const states = await this.queueStates().catch(() =>
      Promise.reject(unavailable('The queue is out of reach.')),
    );
    const hidden = maySee(caller, true) ? [] : await this.watchedQueues();
    return {
      version: packageVersion(),
      workers: await liveWorkers(this.db),
      queues: states.filter(({ name }) => !hidden.includes(name)),
      queuesInUse: await queuesInUse(this.db),
    };
  }

  queueStates(): Promise<QueueState[]> {
    const withPause = async (queue: Queue) => {
      const [state, pausedSeconds] = await Promise.all([
        stateOf(queue),
        this.queues.pausedSeconds(queue.name),
      ]);
      return { ...state, ...(pausedSeconds > 0 && { pausedSeconds }) };
    };
    return timely(Promise.all(this.queues.all.map(withPause)));
  }

  /** A queue that fell idle would tell when a trial really ended. */
  private async watchedQueues(): Promise<string[]> {
    const runs = await this.db.run.findMany({
      where: { status: { in: ['running', 'scored'] }, watched: true },
      select: { queue: true },
    });
    return runs.length > 0 ? [RESULTS_QUEUE, ...runs.map(({ queue }) => queue)] : [];
  }
}

async function stateOf(queue: Queue): Promise<QueueState> {
  const jobs = await queue.getJobCounts(...OPEN_STATES, 'delayed', 'failed');
  const fronts = await Promise.all(
    OPEN_STATES.filter((state) => jobs[state]).map((state) => queue.getJobs([state], 0, 0, true)),
  );
  // A job that ends between the two calls comes back undefined.
  const ages = (fronts.flat() as (Job | undefined)[]).map((job) => (job ? Date.now() - job.timestamp : 0));
  return { name: queue.name, jobs, oldestJobSeconds: Math.max(0, ...ages) / 1000 };
}
