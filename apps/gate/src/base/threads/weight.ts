import { jsonBehind } from '../unparsed';

/** Any pass over this many JSON values takes a few milliseconds, which is less than starting a thread. */
export const MOST_LIGHT_VALUES = 10_000;
const CHARACTERS_A_VALUE = 200;
const BEFORE_A_VALUE = [',', '[', '{'];

/** Whether going through this data, `times` over, is too much for the event loop. */
export function isHeavy(data: unknown, times = 1): boolean {
  const most = MOST_LIGHT_VALUES / times;
  return weightOf(data, most) > most;
}

/** The values within `data`, of which a long text counts as several. It stops reading once they pass `most`. */
export function weightOf(data: unknown, most: number): number {
  let weight = 0;
  for (const unread = [data]; unread.length > 0 && weight <= most;) {
    const next = unread.pop();
    if (typeof next === 'string') weight += next.length / CHARACTERS_A_VALUE;
    if (typeof next !== 'object' || next === null || ArrayBuffer.isView(next)) continue;
    if (jsonBehind(next) !== undefined) return Infinity;
    const names = Array.isArray(next) ? undefined : Object.keys(next);
    weight += (names ?? (next as unknown[])).length;
    if (weight <= most) unread.push(...(names ?? []), ...(Object.values(next) as unknown[]));
  }
  return weight;
}

/** JSON costs by its values and not by its length. Punctuation inside a text only makes it seem to have more. */
export function hasManyValues(json: string | Buffer): boolean {
  let values = 0;
  for (const mark of BEFORE_A_VALUE)
    for (let at = json.indexOf(mark); at >= 0; at = json.indexOf(mark, at + 1))
      if (++values > MOST_LIGHT_VALUES) return true;
  return false;
}
