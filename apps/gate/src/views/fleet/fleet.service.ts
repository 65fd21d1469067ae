import { type Caller, COMMON, type Fleet, type QueueState } from '@heldout/contracts';
import { messageOf, packageVersion } from '@heldout/platform';
import { resultsQueueOf, spaceOf } from '@heldout/queue';
import { type Database, liveWorkers, queuesInUse } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import type { Job, Queue } from 'bullmq';
import { hasTeams, namedIn, ROOT_ID, teamOfCaller } from '../../base/access/reach';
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

  /** A team sees its own queues and workers, and the common workers. The common queues' counts tell of other teams. */
  async describe(caller: Caller): Promise<Fleet> {
    const team = teamOfCaller(caller);
    const isOperator = caller.id === ROOT_ID;
    const isSeen = (queue: string) => isOperator || [team, COMMON].includes(spaceOf(queue));
    const seesCommon = isOperator || !(await hasTeams(this.db));
    const hidden = maySee(caller, true) ? [] : await this.watchedQueues();
    const counted = this.queues.all.filter(
      ({ name }) => isSeen(name) && (seesCommon || spaceOf(name) !== COMMON) && !hidden.includes(name),
    );
    const workers = await liveWorkers(this.db, isOperator ? undefined : [team, COMMON]);
    return {
      version: packageVersion(),
      workers: workers.map((worker) => ({ ...worker, queues: worker.queues.filter(isSeen) })),
      queues: await this.statesOf(counted).catch(() =>
        Promise.reject(unavailable('The queue is out of reach.')),
      ),
      queuesInUse: await queuesInUse(this.db, isOperator ? undefined : namedIn(team)),
    };
  }

  /** A team can spoil its own keys, so one queue that cannot be read is left out. */
  async statesOf(queues: Queue[]): Promise<QueueState[]> {
    const withPause = async (queue: Queue) => {
      const [state, pausedSeconds] = await Promise.all([
        stateOf(queue),
        this.queues.pausedSeconds(queue.name),
      ]);
      return { ...state, ...(pausedSeconds > 0 && { pausedSeconds }) };
    };
    const unlessSpoilt = (queue: Queue) =>
      withPause(queue).catch((error: unknown) => {
        if (!/WRONGTYPE|JSON/.test(messageOf(error))) throw error;
        return [];
      });
    return (await timely(Promise.all(queues.map(unlessSpoilt)))).flat();
  }

  /** A queue that fell idle would tell when a trial really ended. */
  private async watchedQueues(): Promise<string[]> {
    const runs = await this.db.run.findMany({
      where: { status: { in: ['running', 'scored'] }, watched: true },
      select: { queue: true },
    });
    return runs.flatMap(({ queue }) => [queue, resultsQueueOf(spaceOf(queue))]);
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
