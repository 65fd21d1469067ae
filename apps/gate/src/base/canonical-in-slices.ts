import { canonicalJson } from '@heldout/ledger';
import { spellInSlices } from './spell-in-slices';

/** What `canonicalJson` gives for plain data. It is for work under a lock, which must not wait for a thread. */
export function canonicalInSlices(value: unknown): Promise<string> {
  return spellInSlices(value, { ofLight: canonicalJson, order: (names) => names.sort() });
}

export async function sameInSlices(left: unknown, right: unknown): Promise<boolean> {
  return left === right || (await canonicalInSlices(left)) === (await canonicalInSlices(right));
}
