import { readFileSync } from 'node:fs';
import { Arena, baselinesPlaced } from './support/api';
import { seriousViolations, settled, visit } from './support/browser';
import { agreeTo, button, card, link, rowsOf, textOf } from './support/console';
import { casesOf, CORRECT, project } from './support/external';
import { heldout } from './support/processes';
import { serve } from './support/serve';

const home = project();

let api;

const cli = (...args) => heldout([...args, '--url', api.url, '--token', api.token]);
const banner = (page) => settled(page).then(() => page.locator('.banner').first().innerText());

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', home.config], auditor: true }));
  await baselinesPlaced(api);
});

describe('a champion', () => {
  it('has its own score again after a rollback, whose reason is on the receipt', async () => {
    const arena = await api.arena({ champion: { params: { level: 0.286 } } });
    const { id, body } = await arena.judge({ level: 0.929 }, { name: 'too good' });
    await (
      await api.withRole('auditor')
    ).post(`/v1/receipts/${id}/audits`, { computed: { outcome: 'dissent' } });
    await api.post(`${arena.path}/rollback`, { reason: 'It reads the answers.' });

    const page = await visit(api, `/console/arenas/${arena.name}`);
    await page.getByText("The champion's quality, latest 0.286").waitFor();
    await link(page, '0 open dissents').waitFor();
    expect((await rowsOf(page, 'Receipts'))[1]).toMatch(/^• rolled back.*beat the margin/s);
    for (const address of [`proposals/${body.proposalId}`, `receipts/${id}`]) {
      await page.goto(`/console/${address}`);
      await page.getByText('admin rolled this promotion back: “It reads the answers.”').waitFor();
      expect(await page.locator('.banner.good').count()).toBe(0);
    }
    expect((await cli('receipts', id)).stdout).toMatch(/rolled back +admin .*“It reads the answers.”/);
  });

  it('that won every case has an interval that leaves room for its true score', async () => {
    const arena = await home.arena(api, {
      cases: casesOf(10),
      config: { metrics: [{ ...CORRECT, unit: 'share' }] },
      champion: { skill: 0 },
      policy: { rule: 'fixed' },
    });
    await arena.judge({ skill: 1 });
    const page = await visit(api, `/console/arenas/${arena.name}`);

    const [, low] = /correct \(share\), latest 1\.000 \(([\d.]+) to 1\.000\)/.exec(await textOf(page));

    // The exact bound for ten wins in ten is 0.69.
    expect(Number(low)).toBeLessThan(0.69);
    expect(Number(low)).toBeGreaterThan(0.3);
  });
});

describe('a receipt', () => {
  it('is listed with its reason in words', async () => {
    const arena = await home.arena(api, { cases: casesOf(60), champion: { skill: 0 } });
    expect((await arena.judge({ skill: 1 })).details.reason).toBe('beat-margin');
    const page = await visit(api, `/console/arenas/${arena.name}/verdicts`);

    await page.getByRole('table', { name: 'Receipts' }).getByText('beat the margin').waitFor();

    expect(await textOf(page)).not.toContain('beat-margin');
  });

  it('says that the default auditor of a private set checked only the chain', async () => {
    const arena = await home.arena(api, { cases: casesOf(60) });
    const { id } = await arena.judge({ skill: 1 });
    const page = await visit(api, `/console/receipts/${id}`);

    await page.getByText('It did not check the scores or the verdict.').waitFor();

    expect(await card(page, "The auditor's opinion").locator('.badge.good').count()).toBe(0);
    await link(page, arena.name).click();
    await page.getByRole('row', { name: /chain only/ }).waitFor();
    expect((await cli('receipts', arena.name)).stdout).toContain('chain only');
  });

  it('is not verified while its evidence cannot be loaded', async () => {
    const { id } = await (await api.arena()).judge({ level: 0.9 });
    const page = await visit(api, '/console/nowhere');
    await page.route('**/evidence', (route) =>
      route.fulfill({ status: 503, json: { status: 503, detail: 'The disk is full.' } }),
    );
    await page.goto(`/console/receipts/${id}`);

    const status = page.getByRole('status', { name: 'Verification' });

    expect(await status.innerText()).toMatch(/not verified.*evidence could not be loaded.*The disk is full/s);
    expect(await button(page, 'Verify in this browser').count()).toBe(0);
    await page.unrouteAll();
    await status.getByRole('button', { name: 'Try again' }).click();
    await button(page, 'Verify in this browser').waitFor();
  });

  it('offers no promotion of a check that has lapsed', async () => {
    const arena = await api.arena();
    const { id } = await arena.receiptOf(await arena.check({ level: 0.8 }));
    await arena.judge({ level: 0.9 });
    const page = await visit(api, `/console/receipts/${id}`);

    await page.getByText('since then the champion has changed').waitFor();

    expect(await button(page, 'Promote').count()).toBe(0);
  });

  it('says who displaced its design, or that the config has changed', async () => {
    const arena = await api.arena({ policy: { rule: 'frontier' }, config: { deterministic: true } });
    const first = await arena.judge({ level: 0.5 }, { name: 'good' });
    const second = await arena.judge({ level: 0.9 }, { name: 'better' });
    const page = await visit(api, `/console/receipts/${first.id}`);

    expect(await banner(page)).toMatch(/^•\s+displaced.*left the frontier: better displaced it/s);
    await link(page, 'See its lineage').click();
    await card(page, 'good').getByText('better displaced it').waitFor();
    await link(page, 'See that design.').click();
    await page.waitForURL(`**/${second.id}`);
    expect(await banner(page)).toMatch(/^✓\s+frontier/);
    await api.ok('PATCH', arena.path, { config: { deterministic: true, typicalMs: 6 } });
    await page.getByText('its frontier began again without this design').waitFor();
    expect(await banner(page)).toMatch(/^\?\s+outdated/);
  });
});

describe('design search', () => {
  it('ranks and marks a sweep as the command line does, and draws no infeasible design', async () => {
    const { stdout } = await cli(
      'sweep',
      'coldplate',
      '--grid',
      'count=10,30,31,60,200',
      '--grid',
      'thickness_mm=0.3,0.8',
    );
    const printed = [...stdout.matchAll(/^(\S.*?) {2,}(undominated|dominated|infeasible|failed)\b/gm)].map(
      ([, ...cells]) => cells,
    );
    const page = await visit(api, `/console/sweeps/${/Sweep (\S+)/.exec(stdout)[1]}`);
    await settled(page);

    const [head, ...rows] = await rowsOf(page, 'Strategies, the best first');

    expect(
      rows.map((row) =>
        row
          .split('\t')
          .slice(1, 3)
          .map((cell) => cell.replace(/[✓✕•]/, '').trim()),
      ),
    ).toEqual(printed);
    expect(head).toMatch(/thermal resistance \(K\/W\)\s+pressure drop \(Pa\)/);
    const unfit = printed.filter(([, place]) => ['infeasible', 'failed'].includes(place));
    expect([printed[0][1], unfit.length > 1]).toEqual(['undominated', true]);
    expect(await card(page, 'Trade-off').locator('circle').count()).toBe(printed.length - unfit.length);
    expect(await textOf(page)).toContain(`Not drawn: ${unfit.length} infeasible or failed designs.`);
    await page.getByLabel('Compare').selectOption('count=60 thickness_mm=0.3');
    await button(page, 'lost 1').waitFor();
  });

  it('names the designs of two runs apart, and counts none of their measurements as foresight', async () => {
    await api.post('/v1/arenas', { name: 'plates', domain: 'coldplate', config: { model: 'published' } });
    const arena = new Arena(api, 'plates');
    for (const seed of ['1', '2'])
      await cli('evolve', 'plates', '--proposer', 'search', '--generations', '2', '--seed', seed);

    const { nodes } = await api.get(`${arena.path}/lineage`);
    const searched = nodes.filter(({ name }) => name.startsWith('search'));

    expect(searched.map(({ name }) => name)).toEqual(
      searched.map(({ strategy }) => `search ${strategy.slice(0, 8)}`),
    );
    expect(new Set(searched.map(({ name }) => name)).size).toBe(4);
    const page = await visit(api, '/console/arenas/plates/lineage');
    await card(page, 'Calibration')
      .getByText(/Left out: \d+ expectations/)
      .waitFor();
    expect(await textOf(page)).not.toContain('Hit rate');
    expect((await cli('calibration', 'plates')).stdout).toMatch(/^Left out: \d+ expectations/);
  });

  it('refuses a parent whose name two strategies have', async () => {
    const arena = await api.arena();
    const twins = [
      await arena.judge({ level: 0.1 }, { name: 'twin' }),
      await arena.judge({ level: 0.2 }, { name: 'twin' }),
    ];

    const { code, stderr } = await cli('submit', arena.name, '--parent', 'twin', '--set', 'noise=0.1');

    expect(code).toBe(2);
    for (const { body } of twins) expect(stderr).toContain(body.sides.challenger.slice(0, 12));
  });
});

it('gives a world a true slope that compares with its rows, and says why an experiment differs', async () => {
  const page = await visit(api, '/console/arenas/causal/worlds?seed=3&cause=X1&effect=X3');

  const [, seen, real] = /with slope −([\d.]+)\..*within that range, −([\d.]+)\./.exec(await textOf(page));

  expect(real / seen).toBeCloseTo(1, 0);
  expect(await textOf(page)).toContain('because the relation is curved');
  expect((await rowsOf(page, 'Hypotheses')).find((row) => row.includes('X1 → X3'))).toMatch(
    new RegExp(`†\\s+−${real}`),
  );
});

it("draws a claim's intervals whole", async () => {
  const arena = await api.arena({ policy: { margin: 0.01 } });
  const body = {
    treatment: { params: { level: 0.9 } },
    replicate: false,
  };
  const claim = await api.ended(await api.post(`${arena.path}/claims`, body), 'claims');
  const { low, mean, high } = claim.trial.result.effect;
  const page = await visit(api, `/console/claims/${claim.id}`);
  await settled(page);

  const at = async (selector, name) => Number(await page.locator(selector).getAttribute(name));
  const span = '[aria-label=rule][stroke-width="3"] line';
  const [left, dot, right] = [await at(span, 'x1'), await at('.chart circle', 'cx'), await at(span, 'x2')];

  expect(high).toBeGreaterThan(1.5 * mean);
  expect((right - dot) / (dot - left)).toBeCloseTo((high - mean) / (mean - low), 2);
});

describe('a sweep', () => {
  it('shows its cases as they come, and calls an export partial until they are all in', async () => {
    const arena = await api.arena();
    const release = arena.flag('hold-late');
    const strategies = [{}, { params: { level: 0.9, label: 'late', stopAt: 100 } }];
    const sweep = await api.post(`${arena.path}/sweeps`, { strategies, cases: 400 });
    const page = await visit(api, `/console/sweeps/${sweep.id}`);
    const other = await visit(await api.withRole('proposer'), `/console/sweeps/${sweep.id}`);

    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export partial CSV').click(),
    ]);
    await page.getByRole('button', { name: /^won \d{1,3}$/ }).waitFor();
    await button(other, 'Export partial CSV').waitFor();

    expect(saved.suggestedFilename()).toBe(`sweep-${sweep.id}-partial.csv`);
    expect(readFileSync(await saved.path(), 'utf8').split('\n').length).toBeLessThan(800);
    expect((await cli('sweeps', 'export', sweep.id)).stderr).toMatch(
      /This is partial: the sweep is running, at \d+ of 400/,
    );
    expect([await button(page, 'Cancel it').count(), await button(other, 'Cancel it').count()]).toEqual([
      1, 0,
    ]);
    release();
    await button(page, 'won 400').waitFor();
    await button(page, 'Export CSV').waitFor();
  });

  it('asks before it is cancelled, and then says how few cases it has', async () => {
    const arena = await api.arena();
    const release = arena.flag('hold-late');
    const sweep = await api.post(`${arena.path}/sweeps`, {
      strategies: [{ params: { label: 'late' } }],
      cases: 9,
    });
    const page = await visit(api, `/console/sweeps/${sweep.id}`);

    expect(await agreeTo(page, 'Cancel it', 'Cancel the sweep')).toContain('It cannot be taken up again.');

    await page.getByText('Only 0 of 9 practice cases').waitFor();
    release();
  });

  it('shows the scores of its best eight strategies, and says when its champion has been replaced', async () => {
    const arena = await api.arena();
    const sweep = await arena.sweep({
      grid: { level: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1] },
      cases: 10,
    });
    await arena.judge({ level: 0.9 });
    const page = await visit(api, `/console/sweeps/${sweep.id}`);

    expect(await textOf(page)).toContain('which has since been replaced');
    expect((await rowsOf(page, 'The quality on each case'))[0]).toMatch(/Slice\s+level=1\s.*level=0.3$/s);
    expect((await rowsOf(page, 'Strategies, the best first'))[1]).toMatch(
      /level=1\s+1.000\s+0.6\d+ to 1.000/,
    );
    expect(await seriousViolations(page)).toEqual([]);
  });
});

describe('the form', () => {
  const field = (page, label) => page.getByLabel(label, { exact: true });

  it('starts afresh after a submission, and says when one was a repeat', async () => {
    const arena = await api.arena();
    const page = await visit(api, `/console/arenas/${arena.name}/propose`);
    const submit = async (name) => {
      await field(page, 'level').fill('0.1');
      await field(page, 'Name').fill(name);
      await field(page, 'Why it should win').fill('A hunch.');
      await button(page, 'Submit for trial').click();
      await link(page, 'Open the receipt').waitFor();
    };

    await submit('first');
    expect(await page.getByRole('alert').count()).toBe(0);
    await page.goBack();
    const values = ['level', 'Name', 'Why it should win'].map((label) => field(page, label).inputValue());
    expect(await Promise.all(values)).toEqual(['0.3', '', '']);
    await submit('second');

    expect(await page.getByRole('alert').innerText()).toContain(
      'proposed before, so no new trial was started',
    );
    expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('first');
  });

  it('keeps the logs of 201 cases, shows the first of a new run, and marks a run that the form has outdated', async () => {
    const arena = await home.arena(api, {
      practiceCases: casesOf(201),
      cases: casesOf(12, (id) => ({ id: -1 - id })),
    });
    const page = await visit(api, `/console/arenas/${arena.name}/propose?case=150`);
    const practice = card(page, 'Practice');
    await field(page, 'Other params').fill(JSON.stringify({ arena: arena.name, skill: 0.9 }));

    await field(page, 'Practice cases').fill('6000');
    await page.getByText('Above 5,000 cases it keeps no logs or outputs.').waitFor();
    await field(page, 'Practice cases').fill('201');
    await button(page, 'Practise').click();

    await practice.getByText('201 practice cases').waitFor();
    expect(await practice.getByRole('listitem').first().innerText()).toMatch(
      /Case 1\b.*right at skill 0.3.*Log/s,
    );
    expect(await practice.getByText('outdated').count()).toBe(0);
    await field(page, 'Other params').fill('{"skill": 0.5}');
    await practice.getByText('The form has changed since this practice.').waitFor();
  });
});
