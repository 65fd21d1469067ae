import { baselinesPlaced } from './support/api';
import { seriousViolations, settled, visit } from './support/browser';
import { button, fillCausal, MARKUP, textOf, verify } from './support/console';
import { serve } from './support/serve';

let api, server, promotion, sweep;

beforeAll(async () => {
  ({ api, server } = await serve());
  ({ promotion, sweep } = await fillCausal(api));
  await baselinesPlaced(api);
});

describe('signing in', () => {
  it('takes the printed link, and leaves neither it nor the token in sight', async () => {
    const [, link] = await server.printed(/Open the console: (\S+)/);

    const page = await visit({ url: api.url }, link);

    await page.getByRole('link', { name: '1 open dissent' }).waitFor();
    expect(page.url()).toBe(`${api.url}/`);
    expect(server.stdout).not.toContain(api.token);
    await button(page, 'Sign out').click();
    await page.reload();
    await page.getByLabel('Token').waitFor();
  });

  it('refuses a stale link and a wrong token, and then shows a viewer what was asked for', async () => {
    const viewer = await api.withRole('viewer');
    const page = await visit({ url: api.url }, '/console/arenas/causal#sign-in=stale');
    await page.getByText('This link is from an earlier start').waitFor();

    await page.getByLabel('Token').fill('wrong');
    await page.keyboard.press('Enter');
    await page.getByText('The token is unknown or revoked.').waitFor();
    await page.getByLabel('Token').fill(` ${viewer.token} `);
    await page.keyboard.press('Enter');

    await page.getByRole('link', { name: 'half the rows' }).first().waitFor();
    expect(await page.getByRole('link', { name: 'Propose' }).count()).toBe(0);
  });

  it('hides from a proposer what the arena hides', async () => {
    const arena = await api.arena({ policy: { feedback: 'verdict' } });
    const { id, details } = await arena.judge({ level: 0.9 });
    const page = await visit(await api.withRole('proposer'), `/console/receipts/${id}`);

    expect(await verify(page)).toMatch(/verified.*skipped\s+Its scores/s);
    expect(await textOf(page)).toContain('does not tell this token why');
    expect(await textOf(page)).not.toContain(`${details.cases} cases`);
  });
});

it('shows markup in a name, a file, a hypothesis and an audit as text', async () => {
  const arena = await api.arena();
  const { id, body } = await arena.judge(
    { level: 0.9, label: 'x' },
    { name: MARKUP, files: { [MARKUP]: MARKUP }, hypothesis: MARKUP },
  );
  const swept = await arena.sweep({ strategies: [{ name: MARKUP }], cases: 2 });
  const addresses = [
    `receipts/${id}`,
    `receipts/${promotion.id}`,
    `arenas/${arena.name}`,
    `proposals/${body.proposalId}`,
    `sweeps/${swept.id}`,
  ];

  for (const address of addresses) {
    const page = await visit(api, `/console/${address}`);
    expect(await textOf(page)).toContain(MARKUP);
    expect(await page.locator('main img, main script').count()).toBe(0);
  }
  const policy = (await api.send('GET', '/')).headers.get('content-security-policy');
  expect(policy).toMatch(/default-src 'none'; script-src 'self';.*require-trusted-types-for 'script'/);
  expect(policy).not.toContain('unsafe');
});

it('says so when the gate is out of reach, and recovers', async () => {
  const page = await visit(api, '/console/arenas/causal');
  await settled(page);

  await page.route('**/v1/**', (route) => route.abort());
  await page.getByText('This may be out of date').first().waitFor();
  await page.unrouteAll();

  await page.locator('main:not(:has([role=alert]))').waitFor();
  expect(await textOf(page)).toContain('half the rows');
});

it('keeps a fault in sight while it polls a view that never loaded', async () => {
  const page = await visit(api, '/console/nowhere');
  await page.route('**/v1/arenas/causal', (route) => route.abort());
  await page.goto('/console/arenas/causal');
  await page.getByRole('alert').waitFor();

  await page.route('**/v1/arenas/causal', () => {});
  await page.waitForRequest('**/v1/arenas/causal');

  expect(await page.locator('main').innerText()).toContain('The gate cannot be reached.');
});

it.each([
  ['light', 1280],
  ['dark', 360],
])(
  'has no serious fault of accessibility, and no sideways scroll, in the %s at %i pixels',
  async (colorScheme, width) => {
    const page = await visit(api, '/', { colorScheme, viewport: { width, height: 800 } });
    const views = [
      '',
      'arenas/causal',
      'arenas/coldplate',
      'arenas/causal/claims',
      'arenas/causal-hard/propose',
      'arenas/causal-hard/worlds',
      'arenas/law/laws?seed=3',
      `receipts/${promotion.id}`,
      `sweeps/${sweep.id}`,
      `proposals/${promotion.body.proposalId}`,
      'arenas/none',
    ];

    for (const view of views) {
      await page.goto(`/console/${view}`);
      expect(await seriousViolations(page)).toEqual([]);
      expect([view, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([view, width]);
    }
  },
);

it("shows a world's laws, the champion's formulas and their residuals", async () => {
  const { laws } = await api.get('/v1/arenas/law/worlds/1/truth');
  const { trace } = await api.get('/v1/arenas/law/worlds/1/demonstration');
  const page = await visit(api, '/console/arenas/law');

  await page.getByRole('link', { name: 'Inspect a world' }).click();

  for (const { variable, formula } of trace.mechanisms) {
    await page.getByText(`${variable} = ${laws[variable]}`).waitFor();
    await page.getByText(formula, { exact: true }).waitFor();
    const chart = page.getByRole('img', { name: `against the true ${variable}` });
    await chart.locator('circle').first().waitFor();
    expect(await chart.locator('circle').count()).toBe(48);
  }
});
