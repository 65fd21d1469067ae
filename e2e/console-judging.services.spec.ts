import { visit } from './support/browser';
import { button, textOf, verify } from './support/console';
import { casesOf, CORRECT } from './support/external';
import { measuredProject } from './support/measured';
import { serve } from './support/serve';
import { until } from './support/until';

const home = measuredProject();

let api;

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', home.config] }));
  await until('a worker has said what it has', async () => (await api.get('/v1/fleet')).workers.length > 0);
});

it('takes a way from the form, and shows it with the cap, the classes, the repeats and the kept scores', async () => {
  const arena = await home.arena(api, {
    cases: casesOf(60, (id) => ({ label: id < 12 ? 'yes' : 'no' })),
    config: {
      evaluator: 'repeatable',
      repeats: 2,
      balanceField: 'label',
      metrics: [CORRECT, { name: 'cost', direction: 'min' }],
    },
    policy: {
      rule: 'fixed',
      margin: 0.02,
      ways: [
        { name: 'better', metric: 'correct' },
        { name: 'cheaper', metric: 'cost', guardrails: [{ metric: 'correct', maxDrop: 0.1 }] },
      ],
    },
    champion: { skill: 0.2 },
  });
  await arena.judge({ label: 'first' });
  const page = await visit(api, `/console/arenas/${arena.name}`);
  expect(await textOf(page)).toMatch(
    /The way “cheaper”: improve cost.*Each class.*by the champion's practice run/s,
  );

  await page.getByRole('link', { name: 'Propose' }).click();
  await page.getByLabel('Other params').fill(JSON.stringify({ arena: arena.name, skill: 0.2, cost: 0.5 }));
  await page.getByLabel('Way to win').selectOption('cheaper');
  await button(page, 'Submit for trial').click();
  await page.getByRole('link', { name: 'Open the receipt' }).click();
  await page.getByRole('table', { name: 'Metrics' }).waitFor();

  expect(await textOf(page)).toMatch(
    /correct\s+0.500\s+0.500.*cheaper, by a gain in cost.*each weighs the same.*mean of 2 seeds.*none reused.*Caps/s,
  );
  expect(await verify(page)).toContain('The receipt is intact.');
});

it("shows a judge's choices to an admin, and only their scope to a proposer", async () => {
  const arena = await home.arena(api, { cases: casesOf(60), config: { evaluator: 'judge' } });
  const { id } = await arena.judge({ skill: 0.9 });

  const asAdmin = await textOf(await visit(api, `/console/receipts/${id}`));
  const asProposer = await textOf(await visit(await api.withRole('proposer'), `/console/receipts/${id}`));

  expect(asAdmin).toMatch(/it preferred the challenger \d+ times/);
  expect(asProposer).toContain('and over no other');
  expect(asProposer).not.toContain('it preferred');
});
