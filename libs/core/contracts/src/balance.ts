import type { CaseSetPin } from './case-sets';
import type { Balance } from './evidence';

/** The weights under which each class of a set counts alike. A group of rows may hold every class. */
export function balanceOf({ slices, groups }: Pick<CaseSetPin, 'slices' | 'groups'>): Balance {
  const classes = Object.keys(slices).sort();
  const weights = classes.map((name) => 1 / (classes.length * slices[name]!));
  return {
    weights: Object.fromEntries(classes.map((name, index) => [name, weights[index]!])),
    heaviest: groups === undefined ? Math.max(...weights) : weights.reduce((sum, each) => sum + each, 0),
  };
}
