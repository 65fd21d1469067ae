import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cells } from './read-table';

const folder = mkdtempSync(join(tmpdir(), 'heldout-table-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function numbersOf(cells) {
  const path = join(folder, 'table.jsonl');
  writeFileSync(path, cells.map((x) => JSON.stringify({ x })).join('\n'));
  return [...(await Cells.read({ path, reading: {} })).numbers('x')];
}

it.each([
  [['1200.5', '-2.5'], 'plainly'],
  [[1200.5, -2.5], 'as JSON'],
  [['1,200.5', '−2.5'], 'with commas for thousands'],
  [['1.200,5', '-2,5'], 'with points for thousands'],
  [['1\u00a0200,5', '-2,5'], 'with spaces for thousands'],
  [['１２００.５', '-.25e1'], 'in wide digits'],
])('reads %j, written %s', async (cells) => {
  expect(await numbersOf([...cells, '#DIV/0!', null, ''])).toEqual([1200.5, -2.5, NaN, NaN, NaN]);
});

it.each([
  [['1,200', '3'], 'decimals or thousands'],
  [['1', '2', '1e999'], 'line 3'],
  [['1.5', '2.5', '3,5'], 'line 3'],
])('refuses %j', (cells, cause) => expect(numbersOf(cells)).rejects.toThrow(cause));
