import { FairTurns, frontOf } from './fair-turns';

/** Each team keeps its window of jobs queued, and a worker takes the lowest number, the oldest first. */
async function served(windows, { gates = 1, steps = 3000, strayAt, sweeps = 0 } = {}) {
  const turns = Array.from({ length: gates }, () => new FairTurns());
  const queue = Array.from({ length: sweeps }, () => ({ priority: turns[0].next('sweeper', 'practice') }));
  let added = 0;
  const add = (team) => {
    queue.push({ team, priority: turns[added++ % gates].next(team, 'trial') });
    queue.sort((a, b) => a.priority - b.priority);
  };
  for (const [team, window] of Object.entries(windows)) for (let job = 0; job < window; job++) add(team);
  const counts = {};
  for (let step = 0; step < steps; step++) {
    const { team } = queue.shift();
    counts[team] = (counts[team] ?? 0) + 1;
    add(team);
    const seen = step === strayAt ? [{ priority: 1 }, ...queue] : queue;
    const front = await frontOf(seen.length, async (rank) => seen[rank]?.priority);
    if (step % 3 === 0) for (const gate of turns) gate.observe(front, seen.length);
  }
  return counts;
}

it.each([1, 2])(
  'gives a team with 8 jobs waiting as many turns as one with 200, through %i gates',
  async (gates) => {
    const { busy, modest } = await served({ busy: 200, modest: 8 }, { gates });

    expect(busy / modest).toBeCloseTo(1, 0.7);
  },
);

it.each([0, 100])('starves no team after a job with an old number, while %i sweeps wait', async (sweeps) => {
  const { busy, modest } = await served({ busy: 32, modest: 4 }, { strayAt: 2100, sweeps });

  expect(busy / modest).toBeCloseTo(1, 1);
});

it('puts a newcomer near the front, and every trial before any sweep', () => {
  const turns = new FairTurns();
  const backlog = Array.from({ length: 100 }, () => turns.next('busy', 'trial'));
  turns.observe(backlog[40], 60);

  expect(turns.next('new', 'trial')).toBe(backlog[41]);
  expect(turns.next('new', 'practice')).toBeGreaterThan(backlog.at(-1));
});

it('starts its numbers again once the queue has drained', () => {
  const turns = new FairTurns();
  for (let job = 0; job < 100; job++) turns.next('busy', 'trial');

  turns.observe(undefined, 0);

  expect(turns.next('busy', 'trial')).toBe(1);
});
