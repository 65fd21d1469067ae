import { paceOf, type Pacing } from '../../runs/state/pacing';

/** So that the next trials, a little slower by chance, fit the same hold. */
const HEADROOM = 1.5;
/** A hold that is this many times too long is cut. */
const MOST_SLACK = 4;

export interface Timing extends Pacing {
  /** All that it could have run. */
  fullCases: number;
}

export interface Hold {
  releaseAt: Date;
  heldMsPerCase: number;
}

/**
 * When a full run would have ended. A pace measured on few cases differs from one measured on many, and that too
 * would tell how far a trial got. So the pace of the hold before is kept for as long as it is near enough.
 */
export function holdOf(timing: Timing, earlierMsPerCase?: number): Hold {
  const { progressedAt, pacedMs, earlyMsPerCase, fullCases } = timing;
  // A run speeds up as its shards grow, so a long one must not be held by its own pace alone.
  const pace = Math.max(paceOf(timing), earlyMsPerCase ?? 0);
  const fitsEarlier =
    earlierMsPerCase !== undefined && pace <= earlierMsPerCase && earlierMsPerCase <= MOST_SLACK * pace;
  const heldMsPerCase = fitsEarlier ? earlierMsPerCase : HEADROOM * pace;
  return {
    heldMsPerCase,
    releaseAt: new Date(progressedAt!.getTime() - pacedMs + heldMsPerCase * fullCases),
  };
}
