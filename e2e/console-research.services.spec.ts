import { Arena, baselinesPlaced } from './support/api';
import { seriousViolations, tabTo, visit } from './support/browser';
import { agreeTo, button, MARKUP, textOf, verify } from './support/console';
import { serve } from './support/serve';

let api;

beforeAll(async () => {
  ({ api } = await serve());
  await baselinesPlaced(api);
});

it('finds a world where looking gives the wrong sign, and shows the refuted hypothesis', async () => {
  const page = await visit(api, '/console/arenas/causal/worlds?seed=1');

  await button(page, 'Find an inverted sign').click();

  await page.waitForURL((url) => url.searchParams.get('seed') !== '1');
  await page.getByText('The sign is inverted').waitFor();
  expect(await textOf(page)).toMatch(/slice T6.*down\s+\+[\d.]+\s+\+[\d.]+\s+✕ refuted/s);
  expect(await textOf(page)).toMatch(/They disagree because \w+.* drives both/);
});

describe('design search', () => {
  it('leads from the frontier plot to a heatmap, and builds on that design', async () => {
    const plate = new Arena(api, 'coldplate');
    const thick = await plate.judge({ base_mm: 4 }, { name: 'thick base' });
    const page = await visit(api, '/console/arenas/coldplate');

    await page.locator('.chart a', { hasText: 'thick base' }).dispatchEvent('click');
    await page.getByRole('heading', { name: 'thick base' }).waitFor();
    const heatmap = page.getByRole('img', { name: /heatmap.png/ });
    expect(await heatmap.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(
      0,
    );
    await page.getByRole('link', { name: 'Build on this' }).click();
    expect(await page.getByLabel('base_mm', { exact: true }).inputValue()).toBe('4');
    await page.getByLabel('length_mm', { exact: true }).fill('35');
    await page.getByLabel('Axis').fill(MARKUP);
    await page.getByLabel('Expected pressure_drop').selectOption('down');
    await button(page, 'Practise').click();
    await heatmap.nth(1).waitFor();
    await button(page, 'Submit for trial').click();
    await page.getByRole('link', { name: 'Open the receipt' }).click();
    await page.getByRole('row', { name: /pressure drop down .* confirmed/ }).waitFor();

    expect(await verify(page)).toMatch(
      /verified.*passed\s+Its own scores.*passed\s+Its predictions.*skipped\s+Its place/s,
    );
    expect(await seriousViolations(page)).toEqual([]);
    await page.getByRole('link', { name: 'See its lineage' }).click();
    await tabTo(page, page.getByRole('button', { pressed: true }));
    expect(await page.getByRole('table', { name: 'Hit rates by axis' }).innerText()).toContain(MARKUP);
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'thick base' }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);

    await page.route('**/v1/artifacts/*', (route) => route.fulfill({ body: 'altered' }));
    await page.goto(`/console/receipts/${thick.id}`);
    await page.getByText('heatmap.png does not match its hash').waitFor();
    expect(await heatmap.count()).toBe(0);
  });

  it('checks a noisy place in full, and reads sensibly where scores are hidden', async () => {
    const arena = await api.arena({ policy: { rule: 'frontier', feedback: 'verdict', margin: 0.2 } });
    const hypothesis = { expected: { quality: 'up' } };
    const { id } = await arena.judge({ level: 0.9, noise: 0.1 }, { name: 'better', hypothesis });
    const address = `/console/receipts/${id}`;

    expect(await verify(await visit(api, address))).toMatch(
      /verified.*passed\s+The rule gives this verdict/s,
    );
    const page = await visit(await api.withRole('proposer'), address);
    expect(await textOf(page)).toMatch(/joined the frontier.*not tell this token why.*quality up\s+hidden/s);
    await page.getByRole('link', { name: arena.name }).click();
    await page.getByRole('table', { name: 'Members of the frontier' }).waitFor();
    expect(await textOf(page)).toMatch(/hides its scores.*Hypervolume\s+hidden/s);
  });
});

it("replays a student's episode by keyboard, at an address of its own", async () => {
  await api.post('/v1/arenas', { name: 'short-lives', domain: 'mechanism', config: { episodes: 6 } });
  const arena = new Arena(api, 'short-lives');
  const page = await visit(api, `/console/arenas/${arena.name}`);
  const slider = (name) => page.getByRole('slider', { name });
  const scene = () => page.getByRole('img', { name: 'The agent' }).getAttribute('aria-label');
  await button(page, 'Replay an episode').click();
  await page.getByText('It holds none at this step.').waitFor();

  const { id } = await arena.sweep({ strategies: [{}], cases: 2, seed: 1, traces: true });
  await page.goto(`/console/sweeps/${id}`);
  await page.getByRole('link', { name: 'Replay case 2' }).click();
  expect(await scene()).toContain('The agent is in column 1, row 5.');
  for (const name of ['Episode', 'Step']) {
    await tabTo(page, slider(name));
    await page.keyboard.press('End');
  }
  await page.waitForURL(/case=2.*episode=6&step=[1-9]/);
  await page.reload();

  expect(await scene()).toContain('The agent is in column 7, row 1.');
  expect(await page.getByRole('table', { name: 'Hypotheses' }).innerText()).toContain('the true rule');
  expect(await page.getByRole('group', { name: 'How to read a rule' }).innerText()).toMatch(
    /P1\*, P1_\s+Plate 1 holds/,
  );
  expect(await page.getByRole('table', { name: 'Readings' }).innerText()).toMatch(/Door 2\s+(open|shut)/);
  expect(await seriousViolations(page)).toEqual([]);
});

it('shows where a claim waits, what held it back, and replicates a promotion', async () => {
  const arena = await api.arena({ policy: { margin: 0.1 }, config: { typicalMs: 0.2 } });
  const body = {
    name: MARKUP,
    treatment: { params: { level: 0.1 } },
    outside: ['skeptic'],
    replicate: false,
  };
  const claim = await api.ended(await api.post(`${arena.path}/claims`, body), 'claims');
  const page = await visit(api, `/console/arenas/${arena.name}/claims`);
  const station = page.getByRole('listitem', { name: 'skeptic' });
  await station.getByText('Holds 1').waitFor();

  const doubt = {
    check: 'luck',
    severity: 'critical',
    message: '<b>Luck.</b>',
    test: { kind: 'replication', description: 'Again.' },
  };
  await api.post(`/v1/claims/${claim.id}/challenge`, { objections: [doubt] });
  await station.getByText('Holds none').waitFor();
  await page.getByRole('table', { name: 'Claims' }).getByRole('link', { name: MARKUP }).click();
  await page.getByText('<b>Luck.</b>').waitFor();
  expect(await textOf(page)).toMatch(/refuted.*held.*contested/s);
  expect(await seriousViolations(page)).toEqual([]);
  expect(await agreeTo(page, 'Replicate', 'Run the replication')).toContain('one more trial on fresh cases');
  await page.getByText('well-supported').waitFor();
  await page.getByRole('link', { name: 'Replication 1' }).click();
  expect(await verify(page)).toMatch(/passed\s+The rule gives this verdict/);

  await page.goto(`/console/receipts/${(await arena.judge({ level: 0.9 })).id}`);
  await agreeTo(page, 'Replicate', 'Run the replication');
  await page.getByRole('status').getByText('accepted').waitFor();
});
