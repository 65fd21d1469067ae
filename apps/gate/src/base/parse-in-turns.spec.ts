import { parseInTurns } from './parse-in-turns';

const HEAVY = JSON.stringify(new Array(20_000).fill(0));
const itself = (text) => text;

it('keeps the order of its rows', async () => {
  const lengths = await parseInTurns(['[1]', HEAVY, '[]'], itself, (text) => JSON.parse(text).length);

  expect(lengths).toEqual([1, 20_000, 0]);
});

it("lets the event loop turn between two callers' heavy parses", async () => {
  let hasTurned = true;
  const parse = () => {
    const isAlone = hasTurned;
    hasTurned = false;
    setImmediate(() => (hasTurned = true));
    return isAlone;
  };

  const alone = await Promise.all([1, 2].map(() => parseInTurns([HEAVY, HEAVY], itself, parse)));

  expect(alone.flat()).toEqual([true, true, true, true]);
});
