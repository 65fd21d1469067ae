import { evaluatorIsKnown } from './support/api';
import { seriousViolations, settled, visit } from './support/browser';
import { agreeTo, button, card, link, MARKUP, rowsOf, textOf } from './support/console';
import { casesOf, project } from './support/external';
import { heldout } from './support/processes';
import { startFleet } from './support/services';
import { until } from './support/until';

const home = project();
const sliced = (count, first = 0) =>
  casesOf(count, (id) => ({ id: first + id, first, slice: id % 2 ? 'odd' : 'even', text: MARKUP }));

let api, arena, promotion;

const news = (page, { name }) => page.getByRole('group', { name: `News of ${name}` });
const callsOf = (counted) => counted.noted('calls').length;

beforeAll(async () => {
  const fleet = await startFleet();
  [{ api }] = await Promise.all([fleet.gate(), fleet.worker({ args: ['--config', home.config] })]);
  await evaluatorIsKnown(api);
  arena = await home.arena(api, {
    cases: sliced(100),
    practiceCases: sliced(30, 1000),
    reserveCases: sliced(60, 2000),
    policy: { feedback: 'full', errorControl: 'per-trial', maxDailyTrials: 100 },
  });
  promotion = await arena.judge({ skill: 0.8 }, { name: 'sharper' });
  for (let number = 1; number <= 8; number++)
    await api.ended(
      await arena.propose({ skill: number / 100, wrong: 'missing' }, { name: `broken ${number}` }),
    );
  const release = arena.flag(`hold-${arena.name}-slow`);
  await api.post(`/v1/proposals/${(await arena.propose({ label: 'slow' }, { name: 'too slow' })).id}/cancel`);
  release();
  await (
    await api.withRole('auditor')
  ).post(`/v1/receipts/${promotion.id}/audits`, { computed: { outcome: 'dissent' } });
});

describe('on a separate gate, with PostgreSQL and Redis', () => {
  it('tells what won, what failed, what it cost and what waits, and leads to each list', async () => {
    const page = await visit(api, '/');
    const told = news(page, arena);

    await told.getByText('skill 0.3 → 0.8').click();
    await told.getByRole('table', { name: 'Knobs' }).waitFor();
    expect(await told.innerText()).toMatch(
      /1 promotion\s+1 verdict\s+8 failed\s+1 cancelled\s+1 open dissent.*sharper.*100 cases, worn by 10 trials and 1 promotion.*detect a gain of about \+0\.\d+ in correct.*60 cases, unused/s,
    );
    expect(await page.getByRole('group', { name: 'News of causal' }).count()).toBe(0);
    expect(await seriousViolations(page)).toEqual([]);

    const listBehind = async (words, table) => {
      await page.goto('/');
      await told.getByRole('link', { name: words }).first().click();
      await page.getByRole('table', { name: table }).waitFor();
      expect(await seriousViolations(page)).toEqual([]);
      return (await rowsOf(page, table)).slice(1);
    };
    const failures = await listBehind('8 failed', 'Proposals');
    expect(failures).toHaveLength(8);
    expect(failures[7]).toMatch(/broken 1.*correct/s);
    expect(await listBehind('1 cancelled', 'Proposals')).toEqual([
      expect.stringMatching(/too slow.*Cancelled by/s),
    ]);
    for (const words of ['1 promotion', '1 open dissent'])
      expect(await listBehind(words, 'Receipts')).toEqual([expect.stringContaining('sharper')]);
    expect((await listBehind(/^[\d,]+ calls$/, 'Runs')).at(-1)).toContain('Trial of sharper');
    expect(await listBehind('100 cases', 'Case sets')).toHaveLength(3);
  });

  it('counts from the last look, which a reload does not move', async () => {
    const own = await home.arena(api, { practiceCases: sliced(10), cases: sliced(12, 100) });
    await own.sweep({ cases: 10 });
    const address = `/console/arenas/${own.name}`;
    const page = await visit(api, address);
    await link(page, `${callsOf(own)} calls`).waitFor();

    await page.reload();
    await link(page, '10 calls').waitFor();
    await own.sweep({ cases: 4 });
    const nextMorning = await page.context().newPage();
    await nextMorning.addInitScript((token) => sessionStorage.setItem('heldout.token', token), api.token);
    await nextMorning.goto(address);
    await link(nextMorning, '4 calls').waitFor();
    await button(nextMorning, 'Mark as seen').click();
    await link(nextMorning, '0 calls').waitFor();
  });

  it('pages a long list', async () => {
    const own = await home.arena(api, { practiceCases: sliced(2), cases: sliced(12, 100) });
    for (let sweeps = 0; sweeps < 21; sweeps++) await own.sweep({ cases: 1 });
    const page = await visit(api, `/console/arenas/${own.name}/calls`);

    await button(page, 'Older').click();

    await until('the second page is shown', async () => (await rowsOf(page, 'Runs')).length === 2);
  });

  it("shows an admin a trial's cases by slice, and where each is in the file, but none of their text", async () => {
    const page = await visit(api, `/console/receipts/${promotion.id}`);
    const cases = card(page, 'Case by case');

    await cases.getByRole('button', { name: /^won/ }).click();
    await cases.getByLabel('Slice').selectOption('odd');
    await cases
      .getByText(/^line \d+/)
      .first()
      .waitFor();

    for (const row of (await rowsOf(page, 'Cases')).slice(1)) {
      const [, line] = /^✓ won\s+\d+ line (\d+), odd\s+0.000\s+1.000$/.exec(row);
      // Line n holds the case of difficulty (n − 0.5) / 100, and the two skills are 0.3 and 0.8.
      expect([line > 30 && line <= 80, line % 2]).toEqual([true, 0]);
    }
    expect(await textOf(page)).not.toContain(MARKUP);
    expect(
      (await (await api.withRole('proposer')).send('GET', `/v1/receipts/${promotion.id}/lines`)).status,
    ).toBe(403);
  });

  it('shows the practice cases won and lost against the champion, with both outputs', async () => {
    const sweep = await arena.sweep({ grid: { skill: [0.5, 0.8, 0.9] }, cases: 30, traces: true });
    const page = await visit(api, `/console/sweeps/${sweep.id}?case=999`);
    const cases = card(page, 'Case by case');
    const listed = () => cases.getByRole('listitem').allInnerTexts();

    await cases.getByRole('button', { name: 'won 3' }).waitFor();
    expect(await listed()).toHaveLength(10);
    await cases.getByLabel('Compare').selectOption('skill=0.5');
    await cases.getByRole('button', { name: 'lost 9' }).click();
    await cases.getByLabel('Slice').selectOption('odd');
    await cases.getByRole('button', { name: 'lost 5' }).waitFor();

    expect(await listed()).toHaveLength(5);
    expect((await listed())[0]).toMatch(/lost Case 16 odd.*onerror.*right at skill 0.8.*wrong at skill 0.5/s);
    expect(await page.locator('main img').count()).toBe(0);
    expect(await page.getByRole('status').first().innerText()).toMatch(
      /Started .*, under the champion \w{10}\./,
    );
    expect(await seriousViolations(page)).toEqual([]);
  });

  it('gives a cause whole lines on a narrow screen', async () => {
    const page = await visit(api, `/console/arenas/${arena.name}`, { viewport: { width: 360, height: 800 } });

    const { width } = await page.locator('.course').first().boundingBox();

    expect(width).toBeGreaterThan(180);
    expect(await seriousViolations(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  });

  it('asks before it cancels, and sees a failed proposal change under it', async () => {
    const [first, second] = (await api.get(`${arena.path}/proposals?status=failed`)).items;
    const page = await visit(api, `/console/proposals/${first.id}`);
    const watcher = await visit(api, `/console/proposals/${first.id}`);
    await button(watcher, 'Retry').waitFor();

    await button(page, 'Cancel it').click();
    await page.keyboard.press('Enter');
    expect((await api.get(`/v1/proposals/${first.id}`)).status).toBe('failed');
    const cost = await agreeTo(page, 'Cancel it', 'Cancel the proposal');

    expect(cost).toMatch(/alpha stays spent, as does its wear on the private set/);
    await watcher.getByRole('status').getByText('Cancelled by').waitFor();
    const { stderr } = await heldout([
      'proposals',
      'cancel',
      second.id,
      '--url',
      api.url,
      '--token',
      api.token,
    ]);
    expect(cost).toContain(stderr.trim());
    expect(stderr).toContain('alpha stays spent');
  });

  it('asks before a retry that needs a new trial, and offers no submission past the daily limit', async () => {
    const own = await home.arena(api, {
      cases: sliced(60),
      practiceCases: sliced(2, 500),
      policy: { feedback: 'full', maxDailyTrials: 3 },
    });
    const failed = await api.ended(await own.propose({ skill: 0, wrong: 'missing' }));
    await own.judge({ skill: 1 });
    const page = await visit(api, `/console/proposals/${failed.id}`);

    expect(await agreeTo(page, 'Retry', 'Begin a new trial')).toContain('wears the private set again');

    await page.goto(`/console/arenas/${own.name}/propose`);
    await page.getByText('This token has begun or queued 3 trials').waitFor();
    expect(await button(page, 'Submit for trial').count()).toBe(0);
    await page.goto(`/console/arenas/${own.name}/proposals`);
    await page.getByRole('row', { name: /^promoted/ }).waitFor();
  });

  it('says that a replication uses up the reserve, and offers it only to an admin, and only once', async () => {
    const address = `/console/receipts/${promotion.id}`;
    const offers = async (page) => {
      await page.reload();
      await page.waitForResponse(`**/${promotion.id}/obstacles`);
      await settled(page);
      return button(page, 'Replicate').count();
    };
    expect(await offers(await visit(await api.withRole('proposer'), address))).toBe(0);
    const page = await visit(api, address);

    const cost = await agreeTo(page, 'Replicate', 'Run the replication');

    expect(cost).toContain("It uses up the arena's only reserve of 60 cases.");
    await page.getByRole('status').getByText('supported').first().waitFor();
    await page.goto(address);
    expect(await offers(page)).toBe(0);
    await page.goto('/');
    await news(page, arena).getByText('used up').waitFor();
  });

  it('says on the command line too that a replication uses up the reserve', async () => {
    const own = await home.arena(api, { cases: sliced(60), reserveCases: sliced(40, 500) });
    const { id } = await own.judge({ skill: 1 });

    const { stderr } = await heldout(['replicate', id, '--url', api.url, '--token', api.token]);

    expect(stderr).toContain("It uses up the arena's only reserve of 40 cases.");
  });

  it('marks a retired set and an archived arena, and offers nothing that must fail', async () => {
    const own = await home.arena(api, {
      cases: sliced(60),
      practiceCases: sliced(4, 500),
      policy: { maxTrials: 1 },
    });
    const { id } = await own.judge({ skill: 1 });
    const page = await visit(api, `/console/arenas/${own.name}`);

    await page.getByText('The private set is retired.').waitFor();
    await link(page, 'Practise').click();
    await page.getByText('It cannot be submitted.').waitFor();
    expect([await button(page, 'Practise').count(), await button(page, 'Submit for trial').count()]).toEqual([
      1, 0,
    ]);

    await api.post(`${own.path}/archive`);
    await page.getByText(`The arena "${own.name}" is archived.`).waitFor();
    expect(await button(page, 'Practise').count()).toBe(0);
    await link(page, own.name).click();
    await page.getByText('This arena is archived.').waitFor();
    expect(await page.getByRole('link', { name: /^(Propose|Practise)$/ }).count()).toBe(0);
    expect(await api.get(`/v1/receipts/${id}/obstacles`)).toMatchObject({
      replicate: expect.stringContaining('archived'),
    });
  });

  it('tells a token that may not see scores nothing of the calls or the spread of hidden trials', async () => {
    const own = await home.arena(api, {
      cases: sliced(400),
      practiceCases: sliced(4, 500),
      champion: { skill: 0 },
      // So near the gain that no win can come within 50 cases.
      policy: { margin: 0.8, giveUp: false },
    });
    const receipt = await own.judge({ skill: 0.95 });
    await own.sweep({ cases: 4 });
    const viewer = await api.withRole('viewer');
    const seenBy = async (caller) => ({
      ...(await caller.get(`${own.path}/digest`)),
      runs: (await caller.get(`${own.path}/calls`)).items.length,
    });

    expect(await seenBy(viewer)).toMatchObject({
      calls: { trials: null, practice: 4 },
      detectable: { spreadFrom: null },
      runs: 1,
    });
    const admins = await seenBy(api);
    // One order in twenty has no miss before the win, and so no spread.
    const spreadFrom = receipt.details.gain.mean < 1 ? receipt.id : null;
    expect(admins).toMatchObject({ calls: { practice: 4 }, detectable: { spreadFrom }, runs: 2 });
    expect(admins.calls.trials).toBeGreaterThanOrEqual(2 * receipt.details.cases);
  });

  it('signs a revoked token out, on a page that does not change', async () => {
    const { id, token } = await api.post('/v1/tokens', { name: 'leaver', role: 'viewer' });
    const page = await visit(api.as(token), '/console/nowhere');
    await button(page, 'Sign out').waitFor();

    await api.ok('DELETE', `/v1/tokens/${id}`);

    await page.getByText('You were signed out. The token is unknown or revoked.').waitFor();
    expect(await page.evaluate("sessionStorage.getItem('heldout.token')")).toBeNull();
  });
});
