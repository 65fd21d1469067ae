import { type Column, spelt } from '@heldout/law';

/** A column that spans less than this share of its size, as years do, is also offered as a distance from a round origin. */
const NARROW = 0.1;
/** Under this, as with timestamps, its own zero is too far off to mean anything. */
const FAR_OFF = 1e-3;

/** What the search sees of a column. */
export interface Variable {
  name: string;
  origin: number;
}

export function variablesOf(name: string, column: Column): Variable[] {
  const low = column.reduce((least, x) => Math.min(least, x));
  const span = column.reduce((most, x) => Math.max(most, x)) - low;
  if (span >= NARROW * Math.abs(low)) return [{ name, origin: 0 }];
  const step = 10 ** Math.floor(Math.log10(span));
  const shifted = { name, origin: Number((step * Math.floor(low / step)).toPrecision(15)) };
  return span < FAR_OFF * Math.abs(low) ? [shifted] : [shifted, { name, origin: 0 }];
}

export const spellingOf = ({ name, origin }: Variable): string =>
  origin === 0 ? spelt(name) : `(${spelt(name)} ${origin < 0 ? '+' : '-'} ${Math.abs(origin)})`;
