import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loopbackGemini, says } from '@heldout/gemini/testing';
import { followEvents } from './support/event-stream';
import { baselinesPlaced } from './support/api';
import { casesOf, CORRECT, project } from './support/external';
import { scrape } from './support/metrics';
import { heldout, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { until } from './support/until';

const MARKER = 'zebra-9f31-marker';
const home = project({ grader: { concurrency: 2 } });

let api, server, gemini, arena, proposer, pilot, receipts, atStart;
const outsiders = {};

beforeAll(async () => {
  gemini = await loopbackGemini(({ input }) =>
    says(
      input.champion
        ? { reasoning: '', params: { skill: 0.02 } }
        : { earned: true, concern: 'The gain of 0.61803 is real.', confidence: 1 },
    ),
  );
  const env = { ...gemini.env, HELDOUT_LOG_LEVEL: 'debug', HELDOUT_SHARD_RETRIES: '0' };
  ({ api, server } = await serve({ args: ['--config', home.config], env, auditor: true }));
  await baselinesPlaced(api);
  atStart = await scrape(api);
  const config = { metrics: [CORRECT, { name: 'length', direction: 'min', min: 0, max: 9 }] };
  arena = await home.arena(api, {
    cases: casesOf(97, (id) => ({ text: `${MARKER} ${id}` })),
    config,
    policy: { maxEvaluations: 100_000 },
  });
  for (const role of ['viewer', 'auditor']) outsiders[role] = await api.withRole(role);
  proposer = outsiders.proposer = api.as(
    (await api.post('/v1/tokens', { name: 'p', role: 'proposer', quota: { cases: 1e6 } })).token,
  );

  // Every way in which an evaluator can say something about a private case.
  const attempt = async (params) => proposer.ended(await arena.via(proposer).propose(params));
  const ended = [
    await attempt({ skill: 0.99 }),
    await attempt({ skill: 0.01, wrong: 'fail' }),
    await attempt({ skill: 0.01, wrong: 'crash' }),
  ];
  receipts = ended.map(({ receiptId }) => receiptId);
  const recover = arena.flag(`down-${arena.name}`);
  const failures = [await attempt({ skill: 0.5 }), await attempt({ downAs: 'crash' })];
  recover();
  const misfit = await attempt({ skill: 0, wrong: 'missing' });
  expect([...failures, misfit].map(({ status }) => status)).toEqual(['failed', 'failed', 'decided']);
  pilot = await arena.sweep({ pilot: true, cases: 3 });

  await heldout(['evolve', arena.name, '--generations', '1'], {
    env: { ...gemini.env, HELDOUT_URL: api.url, HELDOUT_TOKEN: proposer.token },
  });
  const named = await api.post('/v1/tokens', { name: 'trusted', role: 'auditor', seesScores: true });
  startHeldout(['auditor'], { env: { ...gemini.env, HELDOUT_URL: api.url, HELDOUT_TOKEN: named.token } });
  await until(
    'both auditors have spoken',
    async () => (await api.get(`/v1/receipts/${receipts[0]}`)).audits.length === 2,
  );
}, 240_000);
afterAll(() => gemini.close());

/** Every GET route of the API, with every id that fits it. */
async function allThatIsRead(caller) {
  const proposals = (await api.get(`${arena.path}/proposals`)).items;
  const ids = {
    ...{
      receipts,
      proposals: proposals.map(({ id }) => id),
      strategies: proposals.map(({ strategy }) => strategy.id),
    },
    sweeps: [pilot.id, ...(await arena.ledger()).flatMap(({ body }) => body.trialId ?? [])],
  };
  const templates = Object.entries((await api.get('/openapi.json')).paths).flatMap(([path, { get }]) =>
    get && path !== '/v1/events' ? path : [],
  );
  const paths = templates.flatMap((template) =>
    (ids[template.split('/')[2]] ?? ['none']).map((id) =>
      template
        .replace('{arena}', arena.name)
        .replace(/^\/v1\/receipts$/, `$&?arena=${arena.name}`)
        .replace('{name}', 'cases')
        .replace('{seed}', '1')
        .replace('{id}', id),
    ),
  );
  const replies = await Promise.all(paths.map(async (path) => [path, (await caller.send('GET', path)).text]));
  const events = await followEvents(caller, '?after=0');
  await events.sees('receipt.audited', receipts[2]).finally(events.close);
  return [...replies, ['events', events.text]];
}

const pathsWith = (replies, pattern) =>
  replies.filter(([, text]) => pattern.test(text)).map(([path]) => path);

it('shows a private case to no token, log, metric or model, though the evaluator prints it', async () => {
  expect(arena.noted('calls').length).toBeGreaterThan(20);
  for (const caller of [api, ...Object.values(outsiders)])
    expect(pathsWith(await allThatIsRead(caller), new RegExp(MARKER))).toEqual([]);
  expect(gemini.requests.length).toBeGreaterThan(2);
  expect(server.stderr + server.stdout + gemini.requests.map(({ raw }) => raw).join()).not.toContain(MARKER);
});

it.each(['proposer', 'viewer', 'auditor'])(
  'tells a %s the verdict, and no score, reason, seed or count of cases',
  async (role) => {
    const { details } = await api.get(`/v1/receipts/${receipts[0]}`);
    const telling = new RegExp(
      `"(gain|means|evidence|countedCases)":|${details.seed}|,beat-margin,|"reason":"(beat-margin|worse)|"beat-margin":|"progress":\\{"cases":\\d|"evaluationsLeft":\\d`,
    );

    expect(pathsWith(await allThatIsRead(api), telling).length).toBeGreaterThan(8);
    expect(pathsWith(await allThatIsRead(outsiders[role]), telling)).toEqual([]);
    expect((await outsiders[role].get(`/v1/receipts/${receipts[0]}`)).body.verdict).toBe('promoted');
  },
);

it('gives away no count through /metrics or a quota', async () => {
  const read = await scrape(api);
  const own = { arena: arena.name };

  expect(
    [
      read('heldout_cases_total', own),
      read('heldout_shard_seconds_count', own),
      read('heldout_champion_score', own),
    ].map(Boolean),
  ).toEqual([false, false, false]);
  const workersCounts = (of) => [
    ...['cases', 'busy_seconds'].map((name) => of(`heldout_worker_${name}_total`)),
    of('heldout_worker_shards_total', { outcome: 'scored' }),
  ];
  expect(workersCounts(read)).toEqual(workersCounts(atStart));
  expect(read('heldout_verdicts_total', { ...own, reason: 'hidden' })).toBe(5);
  expect((await proposer.get('/v1/me')).used).toEqual({ trials: 5, cases: 5 * 97, bytes: 0 });
});

it('lets a proposer verify the chain, and a named auditor recompute the verdict without its words reaching the ledger', async () => {
  const file = join(home.folder, 'ledger.jsonl');
  writeFileSync(file, await proposer.get(`${arena.path}/export`));
  const auditsFor = async (caller) =>
    Object.fromEntries(
      (await caller.get(`/v1/receipts/${receipts[0]}`)).audits.map((audit) => [audit.body.by.name, audit]),
    );

  expect(JSON.parse((await heldout(['verify', file, '--json'])).stdout)).toMatchObject({
    ok: true,
    depth: 'chain',
    receipts: 5,
  });
  expect(await auditsFor(api)).toMatchObject({
    auditor: { body: { computed: { outcome: 'concur', depth: 'chain' } } },
    trusted: {
      body: { computed: { depth: 'verdicts' } },
      details: { model: { reason: expect.stringContaining('0.61803') } },
    },
  });
  expect(JSON.stringify((await auditsFor(proposer)).trusted)).not.toContain('0.61803');
  expect(
    (await api.send('POST', '/v1/tokens', { name: 'p', role: 'proposer', seesScores: true })).status,
  ).toBe(422);
});

it('keeps sweeps off the private cases, and old trials hidden after the policy opens up', async () => {
  for (const body of [
    { cases: 3, traces: true },
    { cases: 3, pilot: true },
  ])
    expect((await proposer.send('POST', `${arena.path}/sweeps`, body)).status).toBe(409);
  expect(
    (await api.send('POST', `${arena.path}/sweeps`, { cases: 3, pilot: true, traces: true })).status,
  ).toBe(422);

  await api.ok('PATCH', `${arena.path}/policy`, { feedback: 'full' });

  expect((await proposer.send('GET', `/v1/receipts/${receipts[0]}/evidence`)).status).toBe(403);
});
