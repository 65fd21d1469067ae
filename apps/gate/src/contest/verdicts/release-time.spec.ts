import { afterResult } from '../../runs/state/pacing';
import { holdOf } from './release-time';

const HOUR = 3_600_000;

/** A trial whose first result was due at time 0, and that stopped after `cases` of its 1,000. */
function stoppedAfter(cases, msPerCase, { startUpMs = 0, outageMs = 0, laterMs = msPerCase } = {}) {
  let [pacing, now] = [{ progressedAt: null, pacedMs: 0, leastBusyMs: null, timedCases: 0 }, -msPerCase];
  for (let index = 0; index < cases; index++) {
    const busyMs = (index < 10 ? msPerCase : laterMs) + (index === 0 ? startUpMs : 0);
    now += busyMs + (index === 5 ? outageMs : 0);
    pacing = afterResult(pacing, 1, busyMs, new Date(now));
  }
  return { ...pacing, fullCases: 1000 };
}
const releaseOf = (timing, earlier) => holdOf(timing, earlier).releaseAt.getTime();

it('releases at the same time however soon the trial stopped, and no sooner than a full run ends', () => {
  const times = [10, 200, 1000].map((cases) => releaseOf(stoppedAfter(cases, 8)));

  expect(new Set(times).size).toBe(1);
  expect(times[0]).toBeGreaterThanOrEqual(8000);
});

it('releases at the same time if a run speeds up as it goes on', () => {
  const times = [10, 200, 1000].map((cases) => releaseOf(stoppedAfter(cases, 8, { laterMs: 1 })));

  expect(new Set(times).size).toBe(1);
});

it('keeps the earlier pace, so that a pace which varies with the length tells nothing', () => {
  const { heldMsPerCase } = holdOf(stoppedAfter(50, 8));

  const times = [stoppedAfter(10, 11), stoppedAfter(200, 8), stoppedAfter(1000, 5)].map((timing) =>
    releaseOf(timing, heldMsPerCase),
  );

  expect(new Set(times).size).toBe(1);
});

it('follows a grader that has become far slower or far quicker', () => {
  expect(releaseOf(stoppedAfter(10, 100), 12)).toBeGreaterThanOrEqual(100_000);
  expect(releaseOf(stoppedAfter(10, 1), 12)).toBeLessThan(2000);
});

it.each(['startUpMs', 'outageMs'])(
  'counts an hour of %s once, and not for every case that was not run',
  (delay) => {
    const addedMs = releaseOf(stoppedAfter(10, 8, { [delay]: HOUR })) - releaseOf(stoppedAfter(10, 8));

    expect(addedMs / HOUR).toBeCloseTo(1, 0.5);
  },
);
