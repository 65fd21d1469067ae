import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { completes, EMPTY, fails, HANGS, loopbackChat, loopbackGemini, says } from '@heldout/gemini/testing';
import { SigningKey } from '@heldout/ledger';
import { scrape } from './support/metrics';
import { heldout, scratchFolder, startHeldout } from './support/processes';
import { serve } from './support/serve';
import { until } from './support/until';

const EARNED = says({ earned: true, concern: 'It does as well for less.', confidence: 0.9 });
const QUICK = { policy: { rule: 'fixed' } };

let api, gemini;
const running = [];

beforeAll(async () => {
  [{ api }, gemini] = await Promise.all([serve(), loopbackGemini(() => EARNED)]);
});
afterEach(() => Promise.all(running.splice(0).map((auditor) => auditor.kill())));
afterAll(() => gemini.close());

function startAuditor({ token }, { env, url = api.url, args = [] } = {}) {
  running.push(
    startHeldout(['auditor', ...args], { env: { HELDOUT_URL: url, HELDOUT_TOKEN: token, ...env } }),
  );
  return running.at(-1);
}

const auditOf = async ({ id }, gate = api) =>
  (await until(`${id} is audited`, async () => (await gate.get(`/v1/receipts/${id}`)).audits[0])).body;

async function judgeCausal(name, params, championsSamples, gate = api) {
  await gate.post('/v1/arenas', {
    name,
    domain: 'causal',
    champion: { params: { samples_per_arm: championsSamples } },
  });
  const { receiptId } = await gate.ended(await gate.post(`/v1/arenas/${name}/proposals`, { params }));
  return gate.get(`/v1/receipts/${receiptId}`);
}

it('dissents from a promotion bought with accuracy, which stays promoted, and concurs with an earned one', async () => {
  const bought = await judgeCausal('bought', { samples_per_arm: 20 }, 1500);
  const earned = await judgeCausal('earned', { samples_per_arm: 300 }, 1000);
  gemini.respond = ({ input }) =>
    input.computedFindings.length > 0
      ? says({ earned: false, concern: 'Accuracy fell.\0', confidence: 0.8 })
      : EARNED;

  startAuditor(await api.withRole('auditor', ['bought', 'earned']), { env: gemini.env });

  expect(await auditOf(bought)).toMatchObject({
    computed: {
      outcome: 'dissent',
      depth: 'scores',
      findings: expect.arrayContaining([
        expect.objectContaining({ check: 'metric-traded', metric: 'accuracy' }),
      ]),
    },
    model: { outcome: 'dissent', reason: 'Accuracy fell.', name: 'gemini-3.5-flash-lite', tokens: 120 },
  });
  expect(await auditOf(earned)).toMatchObject({
    computed: { outcome: 'concur', depth: 'scores' },
    model: { outcome: 'concur' },
  });
  expect((await api.get('/v1/arenas/bought')).champion.id).toBe(bought.body.sides.challenger);
  expect((await api.get('/v1/receipts?dissent=true')).items).toMatchObject([
    { id: bought.id, body: { verdict: 'promoted' } },
  ]);
  expect((await scrape(api))('heldout_audits_total', { arena: 'bought', outcome: 'dissent' })).toBe(2);
  expect(gemini.requests.map(({ raw }) => raw).join()).not.toMatch(/[0-9a-f]{64}/);

  const file = join(scratchFolder(), 'ledger.jsonl');
  writeFileSync(file, await api.get('/v1/arenas/bought/export'));
  expect(JSON.parse((await heldout(['verify', file, '--head', bought.id, '--json'])).stdout)).toMatchObject({
    ok: true,
    entries: 4,
    unknownKinds: [],
  });
});

it('lets verdicts flow while it is stopped, and audits each of them once on its return', async () => {
  const arena = await api.arena(QUICK);
  const token = await api.withRole('auditor', [arena.name]);
  const first = startAuditor(token);
  const receipts = [await arena.judge({ level: 0.1 })];
  await auditOf(receipts[0]);
  await first.kill();

  for (const params of [{ level: 0.6 }, { level: 0.2 }, { level: 0.9, latency: 9 }])
    receipts.push(await arena.judge(params));
  expect((await arena.kinds()).filter((kind) => kind === 'audit')).toHaveLength(1);
  startAuditor(token);
  startAuditor(token);

  const audits = await Promise.all(receipts.map((receipt) => auditOf(receipt)));
  expect(audits.map(({ computed }) => `${computed.outcome} ${computed.depth}`)).toEqual([
    'concur verdicts',
    'concur scores',
    'concur verdicts',
    'dissent scores',
  ]);
  expect(audits[1].model).toEqual({ outcome: 'absent', reason: 'The auditor has no GEMINI_API_KEY.' });
  expect((await arena.kinds()).filter((kind) => kind === 'audit')).toHaveLength(4);
});

it("is absent, never approving, when its model is down, unreadable, silent or the proposer's own", async () => {
  const arena = await api.arena(QUICK);
  const replies = {
    down: fails(503, 'Overloaded.'),
    prose: says('Looks good to me!'),
    empty: EMPTY,
    silent: HANGS,
  };
  gemini.respond = ({ input }) => replies[input.proposersHypothesis.reasoning] ?? EARNED;
  const receipts = [];
  for (const hypothesis of [...Object.keys(replies), { model: 'gemini-3.5-flash-lite' }])
    receipts.push(await arena.judge({ level: 0.4 + receipts.length / 10 }, { hypothesis }));

  startAuditor(await api.withRole('auditor', [arena.name]), {
    env: { ...gemini.env, HELDOUT_MODEL_TIMEOUT_MS: '3000' },
  });

  const audits = await Promise.all(receipts.map((receipt) => auditOf(receipt)));
  expect(audits).toMatchObject(
    ['unavailable', 'off-schema', 'empty', 'hang', 'may not answer'].map((why) => ({
      computed: { outcome: 'concur' },
      model: { outcome: 'absent', reason: expect.stringContaining(why) },
    })),
  );
});

it('asks a model that was absent again, and then counts one audit', async () => {
  const arena = await api.arena(QUICK);
  const { id } = await arena.judge({ level: 0.9 });
  gemini.respond = () => fails(503, 'Overloaded.');
  startAuditor(await api.withRole('auditor', [arena.name]), { env: gemini.env });
  expect((await auditOf({ id })).model.outcome).toBe('absent');

  gemini.respond = () => EARNED;
  await until('it has an opinion', async () => (await auditOf({ id })).model.outcome === 'concur');

  expect((await api.get(`/v1/receipts/${id}`)).audits).toHaveLength(1);
  expect((await api.get(`${arena.path}/stats`)).audits).toMatchObject({
    computed: { concur: 1, absent: 0 },
    model: { concur: 1, absent: 0 },
  });
  expect(await api.verify(arena.name)).toMatchObject({ ok: true, unknownKinds: [] });
});

it('lets a second audit add a model, and neither take back a dissent nor be followed by a third', async () => {
  const arena = await api.arena(QUICK);
  const { id } = await arena.judge({ level: 0.9 });
  const auditor = await api.withRole('auditor');
  const audit = (body) => auditor.send('POST', `/v1/receipts/${id}/audits`, body);
  await audit({ computed: { outcome: 'dissent', reason: 'Too good.' } });

  const second = await audit({ computed: { outcome: 'concur' }, model: { outcome: 'dissent' } });
  const third = await audit({ model: { outcome: 'concur' } });

  expect(second.body.body).toMatchObject({
    computed: { reason: 'Too good.' },
    model: { outcome: 'dissent' },
  });
  expect(third).toMatchObject({ status: 200, body: second.body });
});

it('asks a model at any address that speaks chat completions', async () => {
  const arena = await api.arena(QUICK);
  const receipt = await arena.judge({ level: 0.9 });
  const chat = await loopbackChat(() => completes({ earned: true, concern: 'None.', confidence: 1 }));

  startAuditor(await api.withRole('auditor', [arena.name]), {
    env: { HELDOUT_MODEL_URL: chat.url, HELDOUT_AUDITOR_MODELS: 'org/small:8b' },
  });

  expect((await auditOf(receipt).finally(chat.close)).model).toMatchObject({
    outcome: 'concur',
    name: 'org/small:8b',
  });
});

it('dissents when a gate serves it altered evidence or an altered chain, or signs with a key that it does not trust', async () => {
  const arenas = await Promise.all([1, 2, 3].map(() => api.arena(QUICK)));
  const receipts = await Promise.all(arenas.map((arena) => arena.judge({ level: 0.1 })));
  const stranger = new SigningKey(SigningKey.generatePem()).verifying;
  const lying = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const reply = await api
      .as(null)
      .send(method, url, (await text(request)) || undefined, { authorization: headers.authorization });
    let body =
      url === '/v1/keys'
        ? JSON.stringify({ items: [...reply.body.items, stranger], next: null })
        : reply.text;
    if (url.includes(`${receipts[0].id}/evidence`)) body = body.replace('0.1', '0.9');
    if (url.includes(`${arenas[1].name}/ledger`)) body = body.replace('"margin":0.02', '"margin":0');
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') }).end(body);
  });
  await new Promise((resolve) => lying.listen(0, '127.0.0.1', resolve));

  startAuditor(await api.withRole('auditor', [arenas[0].name, arenas[1].name]), {
    url: `http://127.0.0.1:${lying.address().port}`,
  });
  startAuditor(await api.withRole('auditor', [arenas[2].name]), {
    url: `http://127.0.0.1:${lying.address().port}`,
    args: [`--key=${stranger.publicKeyPem}`],
  });

  const audits = await Promise.all(receipts.map((receipt) => auditOf(receipt))).finally(() =>
    lying.close().closeAllConnections(),
  );
  expect(audits.map(({ computed }) => computed)).toMatchObject(
    ['EVIDENCE_MISMATCH', 'HASH_MISMATCH', 'WRONG_KEY'].map((code) => ({
      outcome: 'dissent',
      findings: [{ message: expect.stringContaining(code) }],
    })),
  );
});

it("takes anyone's audit once, even of an archived arena, and counts a missing part as absent", async () => {
  const arena = await api.arena(QUICK);
  const { id } = await arena.judge({ level: 0.9 });
  await api.post(`${arena.path}/archive`);
  const auditor = await api.withRole('auditor');
  const audit = (body) => auditor.send('POST', `/v1/receipts/${id}/audits`, body);

  expect([(await audit({})).status, (await audit({ computed: { outcome: 'veto' } })).status]).toEqual([
    422, 422,
  ]);
  const first = await audit({ computed: { outcome: 'dissent', reason: 'Too good.' } });
  const second = await audit({ computed: { outcome: 'concur' } });

  expect(first).toMatchObject({
    status: 201,
    body: { kind: 'audit', body: { receipt: id, model: { outcome: 'absent' } } },
  });
  expect(second).toMatchObject({ status: 200, body: first.body });
});

it('will not run with a token that can do more', async () => {
  const auditor = startAuditor(api);

  expect([await auditor.exited, auditor.stderr]).toEqual([2, expect.stringContaining('role auditor')]);
});

it("will not run with a key that is none of the gate's", async () => {
  const { publicKeyPem } = new SigningKey(SigningKey.generatePem()).verifying;
  const auditor = startAuditor(await api.withRole('auditor'), { args: [`--key=${publicKeyPem}`] });

  expect([await auditor.exited, auditor.stderr]).toEqual([2, expect.stringContaining('--key')]);
});

it('does not outlive a `serve` that is killed while it is still starting', async () => {
  const { server } = await serve({ auditor: true });

  expect(await server.kill('SIGKILL')).toBe('SIGKILL');
});

it('is started by `serve`, in a process that does not outlive it', async () => {
  const { api: gate, server } = await serve({ auditor: true });

  const audit = await auditOf(await judgeCausal('served', { max_experiments: 0 }, 400, gate), gate);

  expect(audit).toMatchObject({ by: { id: 'auditor' }, computed: { outcome: 'concur' } });
  const pids = new Set(server.stderr.match(/"pid":\d+/g));
  expect(pids.size).toBe(2);
  // The two share a pipe, which closes only when both have gone.
  expect(await server.kill('SIGKILL')).toBe('SIGKILL');
});
