import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { seriousViolations, visit } from './support/browser';
import { MARKUP } from './support/console';
import { asJsonLines } from './support/external';
import { heldout, scratchFolder } from './support/processes';

const folder = scratchFolder();

async function pageOf(base, next, ...flags) {
  const [basePath, nextPath, html] = ['base.jsonl', 'new.jsonl', 'page.html'].map((name) =>
    join(folder, name),
  );
  writeFileSync(basePath, asJsonLines(base));
  writeFileSync(nextPath, asJsonLines(next));
  const { code } = await heldout(['compare', basePath, nextPath, '--html', html, ...flags]);
  const url = pathToFileURL(html).href;
  return { code, page: await visit({ url }, url) };
}

const shown = (page) => page.locator('li:visible').allInnerTexts();
const chips = async (page) => (await page.locator('.chip').allInnerTexts()).map((text) => text.trim());
const rowsWith = (isRight, side) =>
  Array.from({ length: 12 }, (_, id) => ({
    id: `q${id}`,
    topic: id % 2 ? MARKUP : 'even',
    question: `What is ${id}?`,
    output: `${side} says ${id}`,
    correct: isRight(id),
  }));

it('writes the cases won and lost as one file, with both outputs, that filters by result and slice', async () => {
  const next = rowsWith((id) => id >= 3, 'new').slice(0, -1);
  const { code, page } = await pageOf(
    rowsWith((id) => id < 6, 'base'),
    next,
  );

  expect([code, await chips(page)]).toEqual([11, ['all 12', 'won 5', 'lost 3', 'tied 4']]);
  expect((await shown(page)).find((text) => text.includes('q11'))).toMatch(/tied.*new.jsonl: no score/s);
  await page.getByLabel('lost').check();
  await page.getByLabel('Slice').selectOption({ label: MARKUP });

  expect(await shown(page)).toEqual([
    expect.stringMatching(/lost q1 .*question\s+What is 1\?.*base says 1.*new says 1/s),
  ]);
  expect(await chips(page)).toEqual(['all 6', 'won 2', 'lost 1', 'tied 3']);
  expect(await page.locator('img, script').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 800 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

it("shows the outputs in another tool's results", async () => {
  const results = (output, success) =>
    [1, 2].map((number) => ({
      success,
      score: Number(success),
      prompt: {},
      vars: { number },
      response: { output },
    }));

  const { page } = await pageOf(results('Paris', true), results('Lyon', false));

  expect((await shown(page))[0]).toMatch(/lost.*number\s+1.*output\s+Paris.*output\s+Lyon/s);
});

it('lists only the largest changes of very many, and says so', async () => {
  const scores = (scoreOf) => Array.from({ length: 1100 }, (_, id) => ({ id, score: scoreOf(id) }));

  const { page } = await pageOf(
    scores(() => 0),
    scores((id) => (id + 1) / 1100),
  );

  expect(await page.locator('li').count()).toBe(1000);
  expect(await page.locator('li').first().innerText()).toContain('won 1099');
  expect(await page.locator('main').innerText()).toMatch(/won 1,100.*the 1,000 largest changes are listed/s);
});

it('gives every verdict before any case, and says that grouped cases are listed singly', async () => {
  const other = join(folder, 'other.jsonl');
  writeFileSync(other, asJsonLines(rowsWith(() => true, 'other')));

  const { page } = await pageOf(
    rowsWith(() => false, 'base'),
    rowsWith(() => false, 'new'),
    other,
    '--id',
    'id',
    '--group',
    'question',
  );

  expect(await page.locator('main').innerText()).toMatch(
    /new.jsonl.*BETTER: \S+other.jsonl.*share one chance.*Case by case.*These are the single cases/s,
  );
});

it('does not write over a file of results', async () => {
  const path = join(folder, 'base.jsonl');

  expect(await heldout(['compare', path, path, '--html', path])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--html'),
  });
});
