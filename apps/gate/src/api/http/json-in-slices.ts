import { spellInSlices } from '../../base/spell-in-slices';
import { jsonBehind } from '../../base/unparsed';

/** What `JSON.stringify` gives for a reply. A heavy strategy is sent as it is stored. */
export function jsonInSlices(reply: object): Promise<string> {
  return spellInSlices(reply, {
    ofLight: (value) => JSON.stringify(value ?? null),
    known: jsonBehind,
    order: (names) => names,
  });
}
