import { DelayedError, type Job } from 'bullmq';

/** A job's name is its kind and its format. Raise the number with any change that the last release would misread. */
export const JOB_NAMES = { shard: 'shard/1', result: 'result/1', heartbeat: 'heartbeat/1' } as const;

const OFFER_AGAIN_MS = 2000;
/** A quarter of an hour. After that no reader is coming, as when an upgrade was undone. */
const MOST_OFFERS = 450;

/** Puts a job back for a process of another release. If it returns, the job is dropped, and the gate queues it anew. */
export async function offerToOthers(job: Job): Promise<void> {
  if (job.attemptsStarted >= MOST_OFFERS) return;
  await job.moveToDelayed(Date.now() + OFFER_AGAIN_MS, job.token);
  throw new DelayedError();
}
