import type { ShardJob } from '@heldout/contracts';

type Split = ShardJob['split'];

/** BullMQ's priorities end at 2 ** 21. Trials have the lower half, so they still go before sweeps. */
const LANE = 2 ** 20 - 1;
const LANE_STARTS: Record<Split, number> = { trial: 0, practice: LANE };

/**
 * The number that the queue has reached. A job that was delayed, or comes from a gate that has just started, may wait
 * with a far lower one. Numbering from there would starve all that wait, so this counts back from a later job in that lane.
 */
export async function frontOf(
  waiting: number,
  priorityAt: (rank: number) => Promise<number | undefined>,
): Promise<number | undefined> {
  const first = await priorityAt(0);
  if (first === undefined) return undefined;
  for (let rank = waiting - 1; rank > 0; rank >>= 1) {
    const later = await priorityAt(rank);
    if (later !== undefined && laneOf(later) === laneOf(first)) return Math.max(first, later - rank);
  }
  return first;
}

const laneOf = (priority: number): Split => (priority <= LANE ? 'trial' : 'practice');

/**
 * Fair queueing between teams on one common queue. A team's next job is numbered after its last, or after the job at
 * the front if it has none waiting. Workers take the lowest number, so teams alternate however many jobs each has.
 */
export class FairTurns {
  private readonly lastOf = new Map<string, number>();
  private readonly fronts = { ...LANE_STARTS };
  private waiting = 0;

  /** `front` is undefined if no job waits. */
  observe(front: number | undefined, waiting: number): void {
    this.waiting = waiting;
    if (front !== undefined && laneOf(front) === 'trial') this.fronts.trial = front;
    else Object.assign(this.fronts, LANE_STARTS, front !== undefined && { practice: front });
  }

  next(team: string, split: Split): number {
    const key = `${split} ${team}`;
    const front = this.fronts[split];
    // No team can be further ahead than there are jobs, so numbers start again once the queue has drained.
    const last = Math.min(this.lastOf.get(key) ?? front, front + this.waiting++);
    const priority = Math.min(Math.max(last, front) + 1, LANE_STARTS[split] + LANE);
    this.lastOf.set(key, priority);
    return priority;
  }
}
