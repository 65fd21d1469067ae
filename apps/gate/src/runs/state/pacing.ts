/** A result that took this much longer than its work had waited for a worker, which says nothing of the pace. */
const USUAL_QUEUEING_MS = 1000;

/** Hardly a trial stops sooner. */
const EARLY_CASES = 10;

export interface Pacing {
  /** When its last result came. */
  progressedAt: Date | null;
  pacedMs: number;
  leastBusyMs: number | null;
  timedCases: number;
  /** Its pace as it stood after the first few cases. */
  earlyMsPerCase: number | null;
}

/** The first result may have waited for a grader to start, which a full run does only once. */
export const paceOf = ({ pacedMs, leastBusyMs, timedCases }: Pacing): number =>
  (pacedMs + (leastBusyMs ?? 0)) / timedCases;

export function afterResult(before: Pacing, cases: number, busyMs: number, now: Date): Pacing {
  const { progressedAt, pacedMs, leastBusyMs, timedCases, earlyMsPerCase } = before;
  const sinceLastMs = Math.max(0, now.getTime() - (progressedAt ?? now).getTime());
  const after = {
    progressedAt: now,
    pacedMs: pacedMs + Math.min(sinceLastMs, busyMs + USUAL_QUEUEING_MS),
    leastBusyMs: Math.min(leastBusyMs ?? busyMs, busyMs),
    timedCases: timedCases + cases,
    earlyMsPerCase,
  };
  return timedCases < EARLY_CASES ? { ...after, earlyMsPerCase: paceOf(after) } : after;
}
