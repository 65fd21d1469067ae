import type { JobsOptions, WorkerOptions } from 'bullmq';

// PostgreSQL is the record, so a finished job has nothing left to tell. A failed one is kept for the reconciler.
export const FAILED_JOB_LIFE_MS = 3_600_000;
const DISPOSABLE = {
  removeOnComplete: true,
  removeOnFail: { age: FAILED_JOB_LIFE_MS / 1000, count: 1000 },
} satisfies JobsOptions;

/** The gate counts a shard's attempts itself, so that the count survives the loss of the queue. */
export const SHARD_JOB = { ...DISPOSABLE, attempts: 1 } satisfies JobsOptions;

/** A result waits out most of an hour without a database. After that its shard runs again. */
export const RESULT_JOB = {
  ...DISPOSABLE,
  attempts: 1500,
  backoff: { type: 'fixed', delay: 2000 },
} satisfies JobsOptions;

/** BullMQ runs jobs with no priority first, so trials go ahead of sweeps. */
export const SHARD_PRIORITY = { trial: 0, practice: 1 } as const;

export const HEARTBEAT = {
  everyMs: 10_000,
  options: { removeOnComplete: true, removeOnFail: true },
} as const;

export type ConsumerOptions = Omit<WorkerOptions, 'connection'>;

/** A job whose holder stops renewing its lock is handed on after one to two times `lockMs`. */
export function consumerOptions(concurrency: number, lockMs: number): ConsumerOptions {
  return { concurrency, lockDuration: lockMs, stalledInterval: Math.ceil(lockMs / 2), maxStalledCount: 3 };
}
