import { readFileSync } from 'node:fs';
import { SigningKey } from '@heldout/ledger';
import { seriousViolations, settled, tabTo, visit } from './support/browser';
import { button, fillCausal, textOf, verify } from './support/console';
import { fileArena, fileProject, idOf, modelOf, sendBlob } from './support/files';
import { serve } from './support/serve';

let api, promotion, sweep;

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', fileProject()] }));
  ({ promotion, sweep } = await fillCausal(api));
});

it('takes a proposal from the form to a verified receipt, by keyboard alone', async () => {
  const arena = await api.arena();
  const release = arena.flag('hold-slow');
  const page = await visit(api, `/console/arenas/${arena.name}`);
  const press = async (target) => {
    await tabTo(page, target);
    await page.keyboard.press('Enter');
  };
  const type = async (label, text) => {
    await tabTo(page, page.getByLabel(label, { exact: true }));
    await page.keyboard.press('Control+a');
    await page.keyboard.type(text);
  };

  await press(page.getByRole('link', { name: 'Propose' }));
  await type('level', '7');
  await press(button(page, 'Submit for trial'));
  const complaint = await page.locator('.field:has([aria-invalid=true]:focus)').innerText();
  await type('level', '0.9');
  await type('label', 'slow');
  await type('Name', 'a better one');
  await press(button(page, 'Submit for trial'));
  await page.getByRole('progressbar').waitFor();
  const watcher = await visit(api, `/console/arenas/${arena.name}`);
  await watcher.getByRole('row', { name: /running a better one/ }).waitFor();
  release();
  await press(page.getByRole('link', { name: 'Open the receipt' }));
  await settled(page);
  await press(button(page, 'Verify in this browser'));

  await page.getByText('The receipt is intact.').waitFor();
  await watcher.getByRole('row', { name: /promoted a better one/ }).waitFor();
  expect(complaint).toMatch(/level.*must be at most 1\./s);
  expect(await page.locator('.sentence').innerText()).toMatch(
    /^The challenger was promoted: over \d+ cases .* beats the margin of 0.02.$/,
  );
});

it('practises a file from disk, and goes to its errors in the editor', async () => {
  const page = await visit(api, '/console/arenas/causal-hard/propose');
  const load = (text) =>
    page.getByLabel('Load from disk').setInputFiles({
      name: 'mine.js',
      mimeType: 'text/plain',
      buffer: Buffer.from(`\uFEFF${text}`, 'utf16le'),
    });
  await page.getByLabel('Practice cases').fill('2');

  await load('export function discover() {\r\n  const = 1;\r\n}');
  await page.getByLabel('strategy.js').waitFor();
  await button(page, 'Practise').click();
  await page
    .getByRole('alert')
    .filter({ hasText: /line 2, column 9.*The arena's guide says/ })
    .waitFor();
  await page.keyboard.type('here');
  expect(await page.locator('.cm-activeLine').innerText()).toBe('  const here= 1;');
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText('export function discover() {\n  null.x;\n}');
  await button(page, 'Practise').click();

  expect(await page.getByRole('group', { name: 'Why it failed' }).first().innerText()).toContain(
    'strategy.js:2',
  );
  await page.reload();
  expect(await page.getByLabel('strategy.js').innerText()).toContain('null.x');
});

describe('verifying in the browser', () => {
  it('passes every check on a sound receipt, but not under another key', async () => {
    const page = await visit(api, `/console/receipts/${promotion.id}`);

    expect((await verify(page)).match(/passed/g)).toHaveLength(6);
    await page.getByText('Use a key that you already trust').click();
    await page.getByLabel('Public key').fill(new SigningKey(SigningKey.generatePem()).verifying.publicKeyPem);
    await button(page, 'Verify in this browser').click();
    await page.getByText('Do not trust this page.').waitFor();
  });

  it.each([
    ['its verdict', '', (receipt) => (receipt.body.verdict = 'refused'), 'Its contents match'],
    ['its signature', '', (receipt) => (receipt.signature = receipt.audits[0].signature), 'The key signed'],
    ['its gain', '', (receipt) => (receipt.details.gain.mean += 0.1), 'Its scores are'],
    ['an audit', '', (receipt) => (receipt.audits[0].body.computed.outcome = 'concur'), 'Its audits'],
    ['its margin', '/registration', (entry) => (entry.body.policy.margin = 0.01), 'Its plan'],
    ['a score', '/evidence', (cases) => (cases[3].sides.champion.metrics.score = 0), 'Its scores are'],
  ])('fails when %s was altered on the way', async (_, part, alter, claim) => {
    const page = await visit(api, '/console/nowhere');
    await page.route(
      ({ pathname }) => pathname === `/v1/receipts/${promotion.id}${part}`,
      async (route) => {
        const json = await (await route.fetch()).json();
        alter(json);
        await route.fulfill({ json });
      },
    );
    await page.goto(`/console/receipts/${promotion.id}`);

    expect(await verify(page)).toMatch(new RegExp(`Do not trust.*failed\\s+${claim}`, 's'));
    // A poll that is still being altered when the page closes would throw outside any test.
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
});

it('keeps a filter in the address, through a reload and the back button', async () => {
  const page = await visit(api, '/console/arenas/causal');
  const verdicts = () =>
    page.getByRole('table', { name: 'Receipts' }).locator('td:first-child').allInnerTexts();

  await page.getByRole('button', { name: /^refused/ }).click();
  await page.reload();
  await settled(page);
  expect(await verdicts()).toEqual(['✕ refused']);
  await page.goBack();
  await page.getByRole('row', { name: /promoted/ }).waitFor();
  expect(await verdicts()).toEqual(['✕ refused', '✓ promoted']);
});

it('ranks a sweep, and exports it', async () => {
  const page = await visit(api, `/console/sweeps/${sweep.id}`);
  const [best] = sweep.results.toSorted((a, b) => b.means.score - a.means.score);

  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);

  expect(readFileSync(await saved.path(), 'utf8')).toBe(await api.get(`/v1/sweeps/${sweep.id}/export.csv`));
  expect(
    await page
      .getByRole('table', { name: /best first/ })
      .getByRole('row')
      .nth(1)
      .innerText(),
  ).toContain(best.name);
});

it('promotes a passed check from its receipt, found by the start of its id', async () => {
  const arena = await api.arena();
  const pass = await arena.receiptOf(await arena.check({ level: 0.9 }, { name: 'checked first' }));
  const page = await visit(api, `/console/receipts/${pass.id.slice(0, 8)}`);
  await page.waitForURL(`**/${pass.id}`);

  await button(page, 'Promote').click();

  await page.getByText('made it the champion').waitFor();
  expect(await page.locator('.sentence').innerText()).toMatch(/^The challenger passed its check: over/);
  expect(await verify(page)).toContain('The receipt is intact.');
  const reigns = (await visit(api, `/console/arenas/${arena.name}`)).locator('.timeline');
  expect(await reigns.getByRole('link', { name: 'checked first' }).getAttribute('href')).toContain(pass.id);
});

it("shows a receipt's commit, and the size and hash of a binary file that it changed", async () => {
  const arena = await fileArena(api);
  const model = modelOf(1, 2345);
  const commit = 'c0ffee'.padEnd(40, '0');
  await sendBlob(api, model);
  const receipt = await arena.judge({}, { blobs: { 'model.bin': idOf(model) }, commit });

  const page = await visit(api, `/console/receipts/${receipt.id}`);
  const row = await page.getByRole('row', { name: /model\.bin/ }).innerText();

  expect(row).toMatch(new RegExp(`1,000 bytes.*2,345 bytes\\s+${idOf(model).hash.slice(0, 8)}`, 's'));
  expect(await textOf(page)).toContain(`From the commit ${commit}`);
  expect(await textOf(await visit(api, `/console/arenas/${arena.name}`))).toContain('2,345 bytes');
});
