import fc from 'fast-check';
import { unparsed } from '../../base/unparsed';
import { jsonInSlices } from './json-in-slices';

it('writes what JSON.stringify does', () => {
  const field = fc.oneof(
    fc.jsonValue(),
    fc.constant(undefined),
    fc.array(fc.option(fc.jsonValue(), { nil: undefined })),
  );

  return fc.assert(
    fc.asyncProperty(fc.dictionary(fc.string(), field), async (reply) => {
      expect(await jsonInSlices(reply)).toBe(JSON.stringify(reply));
    }),
  );
});

it('writes a heavy reply as JSON.stringify does', async () => {
  const items = Array.from({ length: 30_000 }, (_, index) => (index % 3 ? { index } : undefined));
  const reply = { left: undefined, z: { ...items }, items, at: new Date(0) };

  expect(await jsonInSlices(reply)).toBe(JSON.stringify(reply));
});

it('sends stored JSON as it stands', async () => {
  const strategy = unparsed('{"params": {"k": 1}}', {}, ['params']);

  expect(await jsonInSlices({ results: [{ strategy }] })).toBe(
    '{"results":[{"strategy":{"params": {"k": 1}}}]}',
  );
  expect(strategy.params).toEqual({ k: 1 });
});
