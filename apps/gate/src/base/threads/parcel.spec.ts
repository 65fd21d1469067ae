import { deserialize } from 'node:v8';
import { unparsed } from '../unparsed';
import { pack, unpack } from './parcel';
import { MOST_LIGHT_VALUES, weightOf } from './weight';

const many = (make) => Array.from({ length: 3 * MOST_LIGHT_VALUES }, (_, index) => make(index));
const copied = async (data) => unpack(structuredClone(await pack(data)));

const HEAVY = {
  'many names': { before: 1, params: Object.fromEntries(many((index) => [`k${index}`, index])), after: 2 },
  'many numbers': many((index) => index / 7),
  'lists in lists': [0, [many(() => [[[]]]), 'between', many(String)], {}],
  'one long text': 'x'.repeat(3_000_000),
  'a name that assigning would lose': JSON.parse(`{"__proto__": ${JSON.stringify(many(Number))}}`),
};

describe('a parcel', () => {
  it.each(Object.entries(HEAVY))('carries %s unchanged', async (_, data) => {
    expect(JSON.stringify(await copied(data))).toBe(JSON.stringify(data));
  });

  it('keeps what JSON cannot spell', async () => {
    const odd = [undefined, NaN, -0, Infinity];

    const copy = await copied({ odd, order: Uint32Array.of(7, 8), padding: many(Number) });

    expect([...copy.odd]).toEqual(odd);
    expect([...copy.order]).toEqual([7, 8]);
  });

  it('has no piece that is much more than light', async () => {
    const { pieces } = await pack([HEAVY['many names'], HEAVY['lists in lists']]);

    const weights = pieces.map((bytes) => weightOf(deserialize(bytes), Infinity));

    expect(Math.max(...weights)).toBeLessThan(3 * MOST_LIGHT_VALUES);
  });

  it('leaves stored JSON for the other side to parse', async () => {
    const champion = unparsed('{"id":"a","params":{"k":1}}', { id: 'a' }, ['params']);
    const unreadable = unparsed('not JSON', {}, ['params']);

    expect(await copied({ champion })).toEqual({ champion: { id: 'a', params: { k: 1 } } });
    await expect(pack({ unreadable })).resolves.toHaveProperty('pieces');
  });
});
