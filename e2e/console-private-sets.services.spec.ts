import { seriousViolations, settled, visit } from './support/browser';
import { button, rowsOf, textOf, verify } from './support/console';
import { casesOf, CORRECT, project } from './support/external';
import { serve } from './support/serve';
import { until } from './support/until';

const home = project();

let api, proposer;

beforeAll(async () => {
  ({ api } = await serve({ args: ['--config', home.config] }));
  proposer = await api.withRole('proposer');
});

const banner = (page) => settled(page).then(() => page.locator('.banner').innerText());

/** A proposer hears of a "no" only once its receipt is signed. */
const signedReceipt = async (arena, params) =>
  api.get(`/v1/receipts/${(await arena.via(proposer).judge(params)).id}`);

it("words the set's budget, and counts a group as one case in each of its slices", async () => {
  const arena = await home.arena(api, {
    cases: casesOf(200, (id) => ({ topic: Math.floor(id / 2), slice: id % 2 ? 'odd' : 'even' })),
    config: { groupField: 'topic' },
    policy: { maxDailyTrials: 7 },
  });
  const { id, details } = await arena.judge({ skill: 1 });

  const page = await visit(api, `/console/arenas/${arena.name}`);
  expect(await textOf(page)).toMatch(
    /within 100 private cases.*at most 5% .* the set's whole life.*200 rows make 100 groups.*7 trials.*Promotions on it\s+1/s,
  );
  await page.goto(`/console/receipts/${id}`);
  expect(await verify(page)).toContain('The receipt is intact.');
  expect((await rowsOf(page, 'Slices')).slice(1).map((row) => row.split('\t').slice(0, 2))).toEqual([
    ['even', String(details.cases)],
    ['odd', String(details.cases)],
  ]);
});

it("shows each side's failures and reruns, and verifies a verdict that rests on them", async () => {
  const arena = await home.arena(api, { cases: casesOf(2), policy: { rule: 'fixed' } });
  const recover = arena.flag(`down-${arena.name}-late`);
  const proposal = await arena.propose({ skill: 0.9, label: 'late' });
  await until(
    'both cases have met the outage',
    () => arena.noted('calls').filter(({ label }) => label === 'late').length > 2,
  );
  recover();

  const page = await visit(api, `/console/receipts/${(await arena.receiptOf(proposal)).id}`);

  expect(await banner(page)).toMatch(/inconclusive.*depends on whether those count/s);
  expect((await rowsOf(page, 'Failures and reruns')).slice(1)).toEqual([
    'challenger\tnone\t2 outage',
    'champion\tnone\tnone',
  ]);
  expect(await verify(page)).toContain('The receipt is intact.');
});

it('calls a "no" inconclusive to an admin and not promoted to a proposer, and verifies it', async () => {
  const arena = await home.arena(api, { cases: casesOf(12), policy: { errorControl: 'per-trial' } });
  const { id, body } = await signedReceipt(arena, { skill: 0.4 });

  const page = await visit(api, `/console/receipts/${id}`);
  expect(body.verdict).toBe('refused');
  expect(await banner(page)).toMatch(/^\?\s+inconclusive/);
  expect(await banner(page)).toContain(body.guarantee.notPromised);
  expect(await verify(page)).toMatch(/verified.*passed\s+The rule gives this verdict/s);
  const views = [`receipts/${id}`, `proposals/${body.proposalId}`, `arenas/${arena.name}`];
  for (const view of views) {
    const text = await textOf(await visit(proposer, `/console/${view}`));
    expect(text).toContain('not promoted');
    expect(text).not.toMatch(/refused|inconclusive/);
  }
});

it('shows a held "no" to an admin as unsigned, and tells a proposer why it waits', async () => {
  // A loss is clear after a few of these cases, so the hold outlasts the test.
  const arena = await api.arena({ policy: { feedback: 'verdict', maxCases: 100_000 } });
  const proposal = await arena.via(proposer).propose({ level: 0 }, { name: 'a loser' });
  await api.ended(proposal);

  const waiting = await visit(proposer, `/console/proposals/${proposal.id}`);
  expect(await banner(waiting)).toMatch(/running.*only when a run of every case would have ended/s);
  const page = await visit(api, `/console/arenas/${arena.name}`);
  await page
    .getByRole('row', { name: /held a loser/ })
    .getByRole('link')
    .click();
  await page.getByRole('link', { name: 'Open the receipt' }).click();
  await page.getByText('There is no signature to check').waitFor();
  expect(await banner(page)).toMatch(/refused.*held.*not signed, and not on the ledger/s);
  expect(await button(page, 'Verify in this browser').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
});

it('leads from the id that a receipt had while held to its own, and calls it no forgery', async () => {
  const arena = await home.arena(api, { cases: casesOf(12) });
  const { id } = await signedReceipt(arena, { skill: 0 });
  const heldId = 'a'.repeat(64);
  const page = await visit(api, '/console/nowhere');
  await page.route(new RegExp(`/v1/receipts/${heldId}`), (route) =>
    route.continue({ url: route.request().url().replace(heldId, id) }),
  );
  await page.goto(`/console/receipts/${heldId}`);

  await page.getByRole('link', { name: 'Open it at its own address' }).click();

  expect(await verify(page)).toContain('The receipt is intact.');
});

it('shows the loss that a cap would hide', async () => {
  // The challenger's wrong answers score -7, which the cap makes 0.
  const arena = await home.arena(api, {
    cases: casesOf(100),
    config: { metrics: [{ ...CORRECT, clip: true }] },
  });
  const { id, details } = await signedReceipt(arena, { skill: 0.8, wrong: 'too-low' });

  const page = await visit(api, `/console/receipts/${id}`);

  expect(details.reason).toBe('capped-loss');
  expect(await banner(page)).toContain('but the cap on correct hides a loss');
  expect(await rowsOf(page, 'Caps')).toContain('correct\t0 to 1\tchallenger\t20\t0.800\t−0.600');
  expect(await verify(page)).toMatch(/verified.*passed\s+Its caps/s);
});

it("says that a proposer's claim ran on practice cases", async () => {
  const arena = await home.arena(api, {
    cases: casesOf(50),
    practiceCases: casesOf(200, (id) => ({ id: 1000 + id, part: 'practice' })),
    policy: { margin: 0.2 },
    champion: { skill: 0 },
  });
  const body = { treatment: { params: { skill: 1 } } };
  const claim = await proposer.ended(await proposer.post(`${arena.path}/claims`, body), 'claims');

  const page = await visit(proposer, `/console/claims/${claim.id}`);

  await page.getByText('It ran on practice cases').waitFor();
});
