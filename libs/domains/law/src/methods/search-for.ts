import type { RandomStream } from '@heldout/scoring';
import type { MoveFamily } from '../search/moves';
import { Search } from '../search/search';
import { toDigits, write } from '../search/write';
import { BUDGET, type Lab } from '../world/lab';
import type { SearchKnobs } from './knobs';

const REFITTED = 3;

export interface Found {
  formula: string;
  /** The root mean square of its misses, as a share of the readings. */
  error: number;
  size: number;
}

/** The built-in method on what the lab has measured of one output, for as long as the lab has work left. */
export function searchFor(
  lab: Lab,
  output: string,
  names: string[],
  knobs: SearchKnobs,
  random: RandomStream,
): Found {
  const { columns } = lab.tableFor(output);
  const data = { inputs: names.map((name) => columns.get(name)!), target: columns.get(output)! };
  const families: MoveFamily[] = [
    'sums',
    ...(['groups', 'functions', 'waves'] as const).filter((family) => knobs[family]),
  ];
  const search = new Search(data, { random, families, price: knobs.price, isRobust: knobs.robust });
  for (
    let step = 0;
    step < knobs.steps && !search.isExact && lab.work + search.sample.work < BUDGET.work;
    step++
  ) {
    if (knobs.robust && step === knobs.steps >> 1) search.reweigh(undefined, REFITTED);
    search.step();
  }
  if (knobs.robust) search.reweigh(undefined, REFITTED);
  lab.work += search.sample.work;
  const { sum, error, size } = search.archive.best;
  return {
    formula: write(sum, { spellings: names, sample: search.sample, number: toDigits(10) }),
    error: Math.sqrt(error),
    size,
  };
}
