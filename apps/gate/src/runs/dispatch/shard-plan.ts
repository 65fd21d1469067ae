/** How much work a shard holds. */
export const SHARD_MS = {
  /** A queue job costs milliseconds, so a shard should hold far more than that. */
  shortest: 100,
  /** A grader that does several cases in this time is calling no model, so its calls need no thrift. */
  notWorthSaving: 50,
  /** What a trial's shards grow to, once it has counted so much that they are a small part of it. */
  longestInTrial: 500,
  /** A sweep wastes no work, so it can afford more. */
  shortestInSweep: 300,
  /** Long enough to make the queue's cost vanish; short enough that a trial never waits long behind a sweep. */
  longest: 1000,
  /** The most that a large fleet stretches a sweep's shards to. */
  longestInLargeFleet: 10_000,
};
/** One run's results are stored in turn, so a sweep that fills a large fleet must not send them faster than this. */
const MOST_RESULTS_A_SECOND = 20;
/** A domain's guess of its cost can be far out for one strategy, so little is staked on it. */
const MOST_UNTIMED_CASES = 500;
/** A few quick cases may be luck, so a shard holds at most this many for each that has been timed. */
const MOST_PER_TIMED_CASE = 4;
const MOST_CELLS = 20_000;
const WINDOW_PER_SLOT = 1.5;
/** A sweep of very short shards keeps this much work queued, so that its results come back in batches. */
const LEAST_QUEUED_MS = 100;
const WIDEST_BATCH = 128;
/** A trial's calls cost money, so those in flight when it stops stay under this share of all that it made. */
const MOST_WASTED = 0.1;
/** In a trial, a worker saves a shard's whole sheet before each call. */
const MOST_PAID_CASES = 128;

export interface ShardSizing {
  plannedCases: number;
  countedCases: number;
  maxCases: number;
  sides: number;
  /** For all sides of one case. */
  msPerCase: number;
  /** How many cases `msPerCase` was measured on. With none, it is the domain's guess. */
  timedCases: number;
  mostCasesAShard?: number;
  /** A shard holds whole batches, since a part of one takes as long to start. */
  casesABatch?: number;
  /** A trial may stop at any case, and all work beyond that case is wasted. */
  mayStopEarly: boolean;
  /** Each case costs money. */
  isPaid: boolean;
}

export interface PlannedShard {
  firstCase: number;
  cases: number;
}

/**
 * How many shards one run keeps in flight. It stays ahead of the slots that are busy, so it grows until every
 * worker is. A token's runs of one kind share one window, so starting more wins it no more of the fleet.
 */
export function windowFor(busySlots: number, ownersRuns: number): number {
  const tokensWindow = Math.max(4, Math.ceil(WINDOW_PER_SLOT * busySlots) + 1);
  return Math.max(2, Math.ceil(tokensWindow / ownersRuns));
}

/** Widens a sweep's window where its shards are so short that the queue's own delay would leave slots idle. */
export function widenedFor(sizing: ShardSizing, window: number): number {
  if (sizing.mayStopEarly || sizing.timedCases === 0) return window;
  const shardMs = shardSize(sizing, sizing.maxCases, window) * sizing.msPerCase;
  return Math.max(
    window,
    Math.min(WIDEST_BATCH, Math.floor((window * LEAST_QUEUED_MS) / Math.max(shardMs, 1e-6))),
  );
}

/** The next shards of a run that has `inFlight` out already. Sizes affect speed only, never a result. */
export function planShards(sizing: ShardSizing, window: number, inFlight: number): PlannedShard[] {
  const shards: PlannedShard[] = [];
  let firstCase = sizing.plannedCases;
  while (inFlight + shards.length < window && firstCase < sizing.maxCases) {
    const cases = shardSize(sizing, sizing.maxCases - firstCase, window);
    shards.push({ firstCase, cases });
    firstCase += cases;
  }
  return shards;
}

export function shardSize(sizing: ShardSizing, casesLeft: number, window: number): number {
  const { sides, msPerCase, timedCases, mayStopEarly, mostCasesAShard = Infinity, casesABatch = 1 } = sizing;
  const isTimed = timedCases > 0;
  const sweepMs = isTimed ? sweepShardMs(casesLeft * msPerCase, window / WINDOW_PER_SLOT) : SHARD_MS.shortest;
  const byTime = mayStopEarly ? trialShardSize(sizing, window) : casesIn(sweepMs, sizing);
  const trusted = isTimed ? Math.min(byTime, MOST_PER_TIMED_CASE * timedCases) : byTime;
  return Math.min(
    casesABatch * Math.ceil(trusted / casesABatch),
    casesLeft,
    mostCasesAShard,
    Math.max(1, Math.floor(MOST_CELLS / sides)),
    isTimed ? Infinity : Math.max(MOST_UNTIMED_CASES, casesABatch),
  );
}

function casesIn(ms: number, { msPerCase }: ShardSizing): number {
  return Math.max(1, Math.floor(ms / Math.max(msPerCase, 1e-6)));
}

/** It grows with the count, since the work in flight is wasted when the trial stops. */
function trialShardSize(sizing: ShardSizing, window: number): number {
  const { countedCases, isPaid } = sizing;
  const least = casesIn(isPaid ? SHARD_MS.notWorthSaving : SHARD_MS.shortest, sizing);
  return Math.min(
    Math.max(least, Math.floor((MOST_WASTED * countedCases) / window)),
    casesIn(SHARD_MS.longestInTrial, sizing),
    isPaid ? MOST_PAID_CASES : Infinity,
  );
}

/** Longer shards keep no trial waiting in a large fleet, where some slot is always about to come free. */
function sweepShardMs(workLeftMs: number, slots: number): number {
  const { shortestInSweep, longest, longestInLargeFleet } = SHARD_MS;
  const fullMs = Math.min(Math.max(longest, (1000 * slots) / MOST_RESULTS_A_SECOND), longestInLargeFleet);
  // Shards shrink as a sweep nears its end, so that its workers finish together.
  return Math.min(Math.max(workLeftMs / slots, (shortestInSweep * fullMs) / longest), fullMs);
}
