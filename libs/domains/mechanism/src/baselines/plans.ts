import type { Configuration, State } from '../world/physics';
import { describeRule } from '../world/rules';
import { solve } from '../world/solver';

const MOST_REMEMBERED = 20_000;

interface Planned {
  readonly plan: readonly number[] | null;
  readonly expanded: number;
}

const remembered = new Map<string, Planned>();

/** A search, remembered by all that it depends on. It keeps its count of states, so the cache shows only in time. */
export function planUnder(configuration: Configuration, from: State, mostStates: number): Planned {
  const { layout, rules } = configuration;
  const key = [from, mostStates, ...rules.map(describeRule), ...layout.rows].join('/');
  let search = remembered.get(key);
  if (!search) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(key, (search = solve(configuration, { from, mostStates })));
  }
  return search;
}
