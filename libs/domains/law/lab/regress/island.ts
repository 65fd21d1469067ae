import { type Data, type MoveFamily, MOVES, Search, type Sum } from '@heldout/law';
import { RandomStream } from '@heldout/scoring';

/** Few rows tell most formulas apart, and a fit on them is quick. The fine differences need more. */
const NARROW_ROWS = 96;
const WIDE_ROWS = 1000;
const NARROW_SHARE = 0.7;
/** A search settles into its first good idea, so it is begun afresh this many times. */
const RESTARTS = 3;
const REWEIGHS_AT = [40, 120, 500];
/** It takes these however busy the machine is, since before them it has not learnt the noise. */
const LEAST_STEPS = 250;
/** To look for a shorter way of saying what fits exactly. */
const STEPS_AFTER_EXACT = 150;

export interface Island {
  data: Data;
  seed: string;
  /** When to stop, as `Date.now()` counts. */
  endsAt: number;
  /** Its first number is set once any island has an exact law. */
  solved: Int32Array;
}

/** One thread's search. Gives its best formulas. */
export default function searchIsland({ data, seed, endsAt, solved }: Island): Sum[] {
  const random = new RandomStream(seed, 'law/island');
  const terms = {
    random,
    price: 1,
    families: Object.keys(MOVES) as MoveFamily[],
    isRobust: true,
    rows: NARROW_ROWS,
  };
  const startsAt = Date.now();
  let steps = 0;
  const runUntil = (search: Search, share: number, reweighsAt: number[] = []) => {
    const stopsAt = startsAt + share * (endsAt - startsAt);
    const hasTime = () => steps < LEAST_STEPS || Date.now() < stopsAt;
    for (let step = 1; hasTime() && !search.isExact && !Atomics.load(solved, 0); step++, steps++) {
      search.step();
      if (reweighsAt.includes(step)) search.reweigh();
    }
  };

  const searches: Search[] = [];
  for (let run = 1; run <= RESTARTS && !searches.at(-1)?.isExact; run++) {
    const search = new Search(data, terms);
    searches.push(search);
    runUntil(search, (NARROW_SHARE * run) / RESTARTS, REWEIGHS_AT);
    for (let step = 0; search.isExact && step < STEPS_AFTER_EXACT; step++) search.step();
  }
  // The first has had the longest to learn the noise, if time was short.
  const search = searches.find(({ isExact }) => isExact) ?? searches[0]!;
  if (!search.isExact)
    for (const { archive } of searches.slice(1)) search.adopt(archive.front.map(({ sum }) => sum));
  search.reweigh(WIDE_ROWS, 30);
  runUntil(search, 1);
  if (search.isExact) Atomics.store(solved, 0, 1);
  return [search.archive.best, ...search.archive.front].map(({ sum }) => sum);
}
