import { parse } from 'csv-parse/sync';
import { heldout } from './support/processes';
import { serve } from './support/serve';

let api, agent, server;

beforeAll(async () => {
  ({ api, server } = await serve());
  agent = await api.withRole('proposer');
});

async function open(body) {
  const opening = await agent.post('/v1/arenas/causal/discoveries', body);
  const path = `/v1/discoveries/${opening.id}`;
  return { opening, path, send: (step, body) => agent.send('POST', `${path}/${step}`, body) };
}

it('lets an agent observe, predict, experiment and be scored, and shows the seed and the truth only then', async () => {
  const { opening, path, send } = await open();
  expect(opening).toMatchObject({
    status: 'open',
    blind: true,
    seed: null,
    result: null,
    budget: { rowsLeft: 48_000 },
  });

  const seen = [opening, (await send('observations', { rows: '50', samples: true })).body];
  for (const variable of opening.variables) {
    const prediction = Object.fromEntries(
      opening.variables.filter((other) => other !== variable).map((other) => [other, 'none']),
    );
    seen.push((await send('interventions', { variable, prediction, rows: 1000 })).body);
  }
  const { hypotheses } = await agent.get(path);
  const refuted = hypotheses.filter(({ verdict }) => verdict === 'refuted');
  const effects = refuted.map(({ cause, effect, measuredEffect: size }) => ({ cause, effect, size }));
  const { body: ended } = await send('model', { effects });

  expect(seen[1].samples.X1).toHaveLength(50);
  expect(hypotheses).toEqual(seen.slice(2).flatMap((step) => step.hypotheses));
  expect(refuted).toEqual(hypotheses.filter(({ measuredEffect }) => Math.abs(measuredEffect) > 0.15));
  expect(ended).toMatchObject({ status: 'scored', seed: expect.stringMatching(/^[0-9a-f]{64}$/) });
  expect(ended.result.metrics.cost).toBeCloseTo((0.2 * hypotheses.length * 2000) / 9600);
  expect(ended.result.metrics.accuracy).toBe(
    ended.result.probes.filter(({ correct }) => correct).length / ended.result.probes.length,
  );
  expect(JSON.stringify(seen) + server.stderr).not.toContain(ended.seed);
  expect((await send('observations')).body.code).toBe('WRONG_STATE');
  expect((await send('model', { effects: [] })).body.code).toBe('WRONG_STATE');
});

it.each([
  ['interventions', { variable: 'X1' }, 'prediction'],
  ['interventions', { variable: 'X1', prediction: {} }, 'prediction'],
  ['interventions', { variable: 'X1', prediction: { X2: 'maybe' } }, 'prediction.X2'],
  ['interventions', { variable: 'X1', prediction: { X1: 'up' } }, 'prediction'],
  ['interventions', { variable: 'H1', prediction: { X2: 'up' } }, 'variable'],
  ['interventions', { variable: 'X1', prediction: { constructor: 'up' } }, 'prediction'],
  ['interventions', { variable: 'X1', prediction: { X2: 'up' }, high: 0.5 }, 'high'],
  ['interventions', { variable: 'X1', prediction: { X2: 'up' }, low: 2 }, 'high'],
  ['observations', { rows: 1 }, 'rows'],
  ['model', { effects: [{ cause: 'X1', effect: 'X9', size: 1 }] }, 'effects.0.effect'],
  ['model', { effects: Array(2).fill({ cause: 'X1', effect: 'X2', size: 1 }) }, 'effects.1'],
])('refuses %s of %j, names the field, and charges nothing', async (step, body, field) => {
  const { opening, path, send } = await open();

  expect(await send(step, body)).toMatchObject({ status: 422, body: { field } });

  expect(await agent.get(path)).toEqual(opening);
});

it('measures only what was predicted', async () => {
  const { send } = await open();

  const { body } = await send('interventions', {
    variable: 'X1',
    prediction: { X2: 'up' },
    rows: 5,
    samples: true,
  });

  expect([Object.keys(body.samples.low), Object.keys(body.samples.high)]).toEqual([['X2'], ['X2']]);
});

it('holds the budget against steps sent at once, and against other tokens', async () => {
  const { path, send } = await open();

  const replies = await Promise.all(Array.from({ length: 8 }, () => send('observations', { rows: 10_000 })));

  expect(replies.map(({ body }) => body.code ?? 'ok').sort()).toEqual([
    ...Array(4).fill('OUT_OF_BUDGET'),
    ...Array(4).fill('ok'),
  ]);
  expect((await (await api.withRole('proposer')).send('POST', `${path}/model`, { effects: [] })).status).toBe(
    403,
  );
});

it('never serves the truth of a world being explored, even to one who knows its seed', async () => {
  const { opening, send } = await open({ seed: 7 });

  const lookedUp = await agent.get('/world/7/truth');

  const { truth } = (await send('model', { effects: [] })).body.result;
  const weights = ({ edges }) => edges.map(({ weight }) => weight);
  expect(opening).toMatchObject({ blind: false, seed: '7' });
  expect(weights(lookedUp).filter((weight) => weights(truth).includes(weight))).toEqual([]);
});

it('has no worlds in a domain that offers none', async () => {
  const { path } = await api.arena();

  expect((await api.send('POST', `${path}/discoveries`)).body.code).toBe('WRONG_STATE');
  expect((await api.send('GET', `${path}/worlds/1`)).body.code).toBe('WRONG_STATE');
});

it("shows under /discover what a sweep's first case shows", async () => {
  const sweep = await api.ended(
    await api.post('/v1/arenas/causal/sweeps', { cases: 1, seed: 42, traces: true }),
    'sweeps',
  );
  const [{ sides, slice }] = (await api.get(`/v1/sweeps/${sweep.id}/cases`)).items;
  const { metrics, trace } = Object.values(sides)[0];

  expect(await api.get('/discover/42')).toMatchObject({ metrics, trace });
  expect((await api.get('/world/42/truth')).slice).toBe(slice);
  expect((await api.get('/world/42?rows=3')).samples.X1).toHaveLength(3);
});

it.each(['/world/1', '/world/1/truth', '/discover/1', '/receipts?limit=5', '/stats/', '/export.csv'])(
  '%s needs a token that reaches the causal arena',
  async (path) => {
    const statuses = [api.as(null), await api.withRole('admin', ['other']), await api.withRole('viewer')].map(
      async (caller) => (await caller.send('GET', path)).status,
    );

    expect(await Promise.all(statuses)).toEqual([401, 403, 200]);
  },
);

it('counts verdicts, and exports receipts and hypotheses in which text stays text', async () => {
  const formula = '=HYPERLINK("x","y"), =1+1';
  const named = api.as((await api.post('/v1/tokens', { name: '@me', role: 'proposer' })).token);
  const refused = await api.ended(
    await named.post('/v1/arenas/causal/proposals', { name: formula, params: { max_experiments: 0 } }),
  );
  const { opening, send } = await open();
  await send('interventions', { variable: 'X1', prediction: { X2: 'up' }, reasoning: '-2+3\n=4' });
  await send('model', { effects: [] });

  const [receipt] = parse(await api.get('/export.csv'), { columns: true });
  const hypothesis = parse(await api.get('/export.csv?rows=hypotheses'), { columns: true }).at(-1);

  expect(receipt).toMatchObject({
    receipt: refused.receiptId,
    name: `'${formula}`,
    proposer: "'@me",
    gain: expect.stringMatching(/^-0\.\d+$/),
  });
  expect(hypothesis).toMatchObject({
    discovery: opening.id,
    reasoning: "'-2+3\n=4",
    direct_edge: expect.stringMatching(/^(true|false)$/),
  });
  expect(await api.get('/stats')).toMatchObject({
    receipts: 1,
    verdicts: { promoted: 0, refused: 1 },
    refusalRate: 1,
  });
  expect((await api.get('/receipts')).items.map(({ id }) => id)).toEqual([refused.receiptId]);
});

it('prints the same fates from `discover` with a gate as without one', async () => {
  const env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: agent.token };
  const here = await heldout(['discover', '--template', 't6', '--seed', 's']);
  const [, seed] = /--seed (\S+)/.exec(here.stdout);

  const [there, looking] = await Promise.all([
    heldout(['discover', 'causal', '--seed', seed], { env }),
    heldout(['discover', '--seed', seed, '--observe-only']),
  ]);

  expect(there).toEqual(here);
  expect(here.stdout).toMatch(/X\d lowers X\d +REFUTED +measured \+[^]*accuracy 1\.0000/);
  expect(looking.stdout).toMatch(/accuracy 0\.0000, cost 0\.0000/);
  expect(looking.stdout).not.toContain('measured');
});

it('has `study` export one row for each hypothesis that its tables count', async () => {
  const [report, csv] = await Promise.all([heldout(['study', '--json']), heldout(['study', '--out', '-'])]);

  const { runs, hypotheses, arms } = JSON.parse(report.stdout);
  const rows = parse(csv.stdout, { columns: true });
  const claims = rows.filter((row) => row.strategy === 'champion' && row.in_model === 'true');
  expect([runs, rows.length]).toEqual([384, hypotheses]);
  expect(claims.filter((row) => row.edge_exists_in_ground_truth === 'true').length / claims.length).toBe(
    arms[0].directEdges.precision,
  );
  expect(claims.filter((row) => row.total_effect_exists === 'true').length / claims.length).toBe(
    arms[0].totalEffects.precision,
  );
});

it('has each arena say what it can do', async () => {
  const abilities = async (name) => {
    const { hasWorlds, worldKind, hasEvaluator, practiceArtifacts } = await api.get(`/v1/arenas/${name}`);
    return [hasWorlds, worldKind, hasEvaluator, practiceArtifacts];
  };
  const metrics = [{ name: 'right', direction: 'max', min: 0, max: 1 }];
  await api.post('/v1/arenas', {
    name: 'graded',
    domain: 'external',
    config: { evaluator: 'grader', metrics },
  });

  expect(await abilities('causal-hard')).toEqual([true, 'cause-and-effect', false, []]);
  expect(await abilities('mechanism')).toEqual([false, null, false, ['lifetime.json']]);
  expect(await abilities('graded')).toEqual([false, null, true, []]);
});

describe('a kind of world that the gate has never heard of', () => {
  beforeAll(() => api.post('/v1/arenas', { name: 'coins', domain: 'coins' }));

  const openCoins = async () => `/v1/discoveries/${(await agent.post('/v1/arenas/coins/discoveries')).id}`;

  it('is played over HTTP within its own budget, scored and exported', async () => {
    const path = await openCoins();
    const heavierOf = async ([left, right, neither]) =>
      ({ left, right, neither })[(await agent.post(`${path}/weighings`, { left, right })).sinks];

    const third = await heavierOf([
      [0, 1, 2],
      [3, 4, 5],
      [6, 7, 8],
    ]);
    const [heavy] = await heavierOf(third.map((coin) => [coin]));
    const oneTooMany = await agent.send('POST', `${path}/weighings`, { left: [0], right: [1] });
    const ended = await agent.post(`${path}/model`, { heavy });

    expect(oneTooMany.body.code).toBe('OUT_OF_BUDGET');
    expect(ended).toMatchObject({ worldKind: 'odd-coin', status: 'scored', weighingsLeft: 0, isRight: true });
    expect(parse(await api.get('/v1/arenas/coins/export.csv?rows=hypotheses'), { columns: true })).toEqual([
      { discovery: ended.id, agent: expect.any(String), blind: 'true', named: `${heavy}`, heavy: `${heavy}` },
    ]);
  });

  it("judges a request by its own schemas, and takes no other kind's steps", async () => {
    const path = await openCoins();
    const refusalOf = async (route, body) => (await agent.send('POST', `${path}/${route}`, body)).body;

    expect(await agent.post(`${path}/observations`)).toEqual({ coins: 9 });
    expect(await refusalOf('observations', { rows: 200 })).toMatchObject({ status: 422, field: 'rows' });
    expect(await refusalOf('weighings', { left: [9], right: [] })).toMatchObject({
      status: 422,
      field: 'left.0',
    });
    expect(await refusalOf('model', { effects: [] })).toMatchObject({ status: 422, field: 'effects' });
    expect(await refusalOf('interventions', {})).toMatchObject({
      status: 409,
      hint: 'It takes weighings, observations.',
    });
    expect(await agent.get(path)).toMatchObject({ status: 'open', weighingsLeft: 2 });
  });

  it('is in the guide and the OpenAPI document, and can be looked up', async () => {
    const { requests } = await agent.get('/v1/arenas/coins/guide');
    const { paths } = await api.get('/openapi.json');
    const bodyOf = (route) =>
      paths[`/v1/discoveries/{id}/${route}`].post.requestBody.content['application/json'].schema;

    expect(requests.at(-2)).toMatchObject({ path: '/v1/discoveries/{id}/weighings', body: { left: [0] } });
    expect(bodyOf('weighings').required).toEqual(['left', 'right']);
    expect(bodyOf('model').anyOf.map(({ required }) => required)).toEqual([
      ['effects'],
      ['formulas'],
      ['heavy'],
    ]);
    expect(await agent.get('/v1/arenas/coins/worlds/1')).toEqual({ seed: '1', coins: 9 });
    expect(await agent.get('/v1/arenas/coins/worlds/1/truth')).toEqual({ heavy: expect.any(Number) });
  });

  it('is refused by `discover`, which knows only cause and effect', async () => {
    const env = { HELDOUT_URL: api.url, HELDOUT_TOKEN: agent.token };

    expect(await heldout(['discover', 'coins'], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"odd-coin"'),
    });
  });
});
