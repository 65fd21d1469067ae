import { serve } from './support/serve';

const ROLES = ['viewer', 'proposer', 'auditor', 'admin'];
const PROPOSERS = ['proposer', 'admin'];
const ADMINS = ['admin'];

/** Written out by hand, so that a route which changes its roles, or a new one, fails here. */
const ACCESS = {
  'POST /v1/arenas': ADMINS,
  'GET /v1/arenas': ROLES,
  'GET /v1/arenas/{arena}': ROLES,
  'PATCH /v1/arenas/{arena}/policy': ADMINS,
  'POST /v1/arenas/{arena}/rollback': ADMINS,
  'PATCH /v1/arenas/{arena}': ADMINS,
  'POST /v1/arenas/{arena}/confirmation': ADMINS,
  'GET /v1/arenas/{arena}/case-sets': ROLES,
  'GET /v1/arenas/{arena}/case-sets/{name}': ROLES,
  'PUT /v1/arenas/{arena}/case-sets/{name}': ADMINS,
  'POST /v1/arenas/{arena}/case-sets/{name}': ADMINS,
  'DELETE /v1/arenas/{arena}/case-sets/{name}': ADMINS,
  'POST /v1/arenas/{arena}/archive': ADMINS,
  'POST /v1/arenas/{arena}/unarchive': ADMINS,
  'POST /v1/arenas/{arena}/proposals': PROPOSERS,
  'POST /v1/arenas/{arena}/checks': PROPOSERS,
  'POST /v1/receipts/{id}/promote': PROPOSERS,
  'GET /v1/arenas/{arena}/proposals': ROLES,
  'GET /v1/proposals/{id}': ROLES,
  'POST /v1/proposals/{id}/cancel': PROPOSERS,
  'POST /v1/proposals/{id}/retry': PROPOSERS,
  'POST /v1/arenas/{arena}/sweeps': PROPOSERS,
  'GET /v1/arenas/{arena}/sweeps': ROLES,
  'GET /v1/sweeps/{id}/export.csv': ROLES,
  'GET /v1/sweeps/{id}/export.jsonl': ROLES,
  'GET /v1/sweeps/{id}': ROLES,
  'GET /v1/sweeps/{id}/cases': ROLES,
  'POST /v1/sweeps/{id}/cancel': PROPOSERS,
  'GET /v1/receipts': ROLES,
  'GET /v1/receipts/{id}': ROLES,
  'GET /v1/receipts/{id}/evidence': ROLES,
  'GET /v1/receipts/{id}/registration': ROLES,
  'GET /v1/receipts/{id}/obstacles': ROLES,
  'GET /v1/receipts/{id}/lines': ADMINS,
  'GET /v1/sweeps/{id}/comparison': ROLES,
  'GET /v1/arenas/{arena}/digest': ROLES,
  'GET /v1/arenas/{arena}/calls': ROLES,
  'GET /v1/arenas/{arena}/obstacles': ROLES,
  'GET /v1/arenas/{arena}/champions': ROLES,
  'POST /v1/receipts/{id}/audits': ['auditor'],
  'POST /v1/arenas/{arena}/discoveries': PROPOSERS,
  'GET /v1/discoveries/{id}': ROLES,
  'POST /v1/discoveries/{id}/observations': PROPOSERS,
  'POST /v1/discoveries/{id}/interventions': PROPOSERS,
  'POST /v1/discoveries/{id}/experiments': PROPOSERS,
  'POST /v1/discoveries/{id}/fits': PROPOSERS,
  'POST /v1/discoveries/{id}/weighings': PROPOSERS,
  'POST /v1/discoveries/{id}/model': PROPOSERS,
  'GET /v1/arenas/{arena}/worlds/{seed}': ROLES,
  'GET /v1/arenas/{arena}/worlds/{seed}/truth': ROLES,
  'GET /v1/arenas/{arena}/worlds/{seed}/demonstration': ROLES,
  'GET /v1/arenas/{arena}/guide': ROLES,
  'GET /v1/arenas/{arena}/stats': ROLES,
  'GET /v1/arenas/{arena}/lineage': ROLES,
  'GET /v1/arenas/{arena}/frontier': ROLES,
  'GET /v1/artifacts/{hash}': ROLES,
  'GET /v1/blobs/{hash}': ROLES,
  'PUT /v1/blobs/{hash}': PROPOSERS,
  'POST /v1/blobs/missing': PROPOSERS,
  'POST /v1/arenas/{arena}/claims': PROPOSERS,
  'GET /v1/arenas/{arena}/claims': ROLES,
  'GET /v1/arenas/{arena}/stations': ROLES,
  'GET /v1/claims/{id}': ROLES,
  'POST /v1/claims/{id}/forecasts': PROPOSERS,
  'POST /v1/claims/{id}/design': PROPOSERS,
  'POST /v1/claims/{id}/analysis': PROPOSERS,
  'POST /v1/claims/{id}/challenge': PROPOSERS,
  'POST /v1/claims/{id}/objections': PROPOSERS,
  'POST /v1/claims/{id}/resolutions': PROPOSERS,
  'POST /v1/claims/{id}/replication': PROPOSERS,
  'POST /v1/claims/{id}/cancel': PROPOSERS,
  'POST /v1/receipts/{id}/replication': PROPOSERS,
  'GET /v1/arenas/{arena}/calibration': ROLES,
  'GET /v1/arenas/{arena}/export.csv': ROLES,
  'POST /mcp': ROLES,
  'POST /evolve': PROPOSERS,
  'GET /v1/strategies/{id}': ROLES,
  'GET /v1/arenas/{arena}/ledger': ROLES,
  'GET /v1/arenas/{arena}/export': ROLES,
  'GET /v1/events': ROLES,
  'GET /v1/me': ROLES,
  'GET /v1/fleet': ROLES,
  'GET /metrics': ADMINS,
  'POST /v1/keys/rotate': ADMINS,
  'POST /v1/tokens': ADMINS,
  'POST /v1/tokens/declarations': ADMINS,
  'GET /v1/tokens': ADMINS,
  'PATCH /v1/tokens/{id}/quota': ADMINS,
  'POST /v1/tokens/{id}/reopen': ADMINS,
  'POST /v1/arenas/{arena}/review': ADMINS,
  'GET /v1/teams': ADMINS,
  // Only the first admin token, which is none of these.
  'POST /v1/teams': [],
  'PATCH /v1/teams/{name}/quota': [],
  'DELETE /v1/tokens/{id}': ADMINS,
  'POST /v1/receivers': ADMINS,
  'GET /v1/receivers': ADMINS,
  'DELETE /v1/receivers/{name}': ADMINS,
  'POST /v1/receivers/{name}/test': ADMINS,
  'POST /v1/receivers/{name}/retry': ADMINS,
  'GET /v1/receivers/{name}/notifications': ADMINS,
  'DELETE /v1/receivers/{name}/notifications/{id}': ADMINS,
};
const PUBLIC = ['GET /v1/keys', 'GET /healthz', 'GET /readyz', 'GET /llms.txt'];

/** Enough to get past validation. With no key, /evolve then runs nothing. */
const BODIES = {
  'POST /v1/teams': { name: 'acme' },
  'POST /v1/receipts/{id}/audits': { computed: { outcome: 'concur' } },
  'POST /v1/discoveries/{id}/interventions': { variable: 'X1', prediction: { X2: 'up' } },
  'POST /v1/discoveries/{id}/model': { effects: [] },
  'POST /v1/claims/{id}/forecasts': { probability: 0.5 },
  'POST /v1/claims/{id}/analysis': { summary: 'None.' },
  'POST /v1/claims/{id}/objections': {
    check: 'c',
    severity: 'minor',
    message: 'M.',
    test: { kind: 'redesign', description: 'D.' },
  },
  'POST /v1/claims/{id}/resolutions': { objection: '0'.repeat(64), withdraw: true },
  'POST /mcp': { jsonrpc: '2.0', id: 1, method: 'tools/list' },
  'POST /evolve': { proposer: 'gemini' },
};

let api, arena, ids;
const callers = {};

beforeAll(async () => {
  ({ api } = await serve());
  for (const role of ROLES) callers[role] = await api.withRole(role);
  arena = await api.arena();
  const receipt = await arena.via(callers.proposer).judge({ level: 0.123 });
  const sweep = await arena
    .via(callers.proposer)
    .sweep({ strategies: [{ files: { a: 'text' } }], cases: 1, traces: true });
  const [{ sides }] = (await api.get(`/v1/sweeps/${sweep.id}/cases`)).items;
  const spare = await api.post('/v1/tokens', { name: 'spare', role: 'viewer' });
  await api.post('/v1/arenas', { name: 'explored', domain: 'causal' });
  const discovery = await callers.proposer.post('/v1/arenas/explored/discoveries');
  ids = {
    artifacts: Object.values(sides)[0].artifacts[0].hash,
    blobs: '0'.repeat(64),
    claims: (await callers.proposer.post(`${arena.path}/claims`, { treatment: {} })).id,
    discoveries: discovery.id,
    proposals: receipt.body.proposalId,
    receipts: receipt.id,
    sweeps: sweep.id,
    strategies: receipt.body.sides.challenger,
    tokens: spare.id,
  };
});

async function statusOf(route, { token }) {
  const [method, template] = route.split(' ');
  const path = template.replace('{arena}', arena.name).replace(/{id}|{hash}/, ids[template.split('/')[2]]);
  const response = await fetch(api.url + path, {
    method,
    headers: {
      accept: 'application/json, text/event-stream',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(BODIES[route]),
  });
  await response.body?.cancel();
  return response.status;
}

it('has no route that this file does not know', async () => {
  const { paths } = await api.get('/openapi.json');
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );

  expect(routes.sort()).toEqual([...Object.keys(ACCESS), ...PUBLIC, 'POST /v1/sign-in'].sort());
});

it.each(Object.entries(ACCESS))('%s admits %j and nobody else', async (route, allowed) => {
  expect(await statusOf(route, { token: null })).toBe(401);
  expect(await statusOf(route, { token: `hld_${'x'.repeat(43)}` })).toBe(401);
  for (const role of ROLES) {
    // With no body, an admitted request may still be invalid or come at the wrong time, and this arena has no case set or blob.
    const admitted = /{name}|GET \/v1\/blobs/.test(route) ? [404] : [200, 201, 202, 204, 409, 422];
    expect(allowed.includes(role) ? admitted : [403]).toContain(await statusOf(route, callers[role]));
  }
});

it.each(PUBLIC)('%s needs no token', async (route) => {
  expect(await statusOf(route, { token: null })).toBe(200);
});

describe('a token limited to other arenas', () => {
  let outsider;
  beforeAll(async () => {
    outsider = await api.withRole('admin', ['causal']);
  });

  // An upload belongs to no arena until a strategy names it.
  it.each(Object.keys(ACCESS).filter((route) => route.includes('{') && !route.startsWith('PUT /v1/blobs')))(
    'is refused by %s',
    async (route) => {
      expect(await statusOf(route, outsider)).toBe(/strategies|artifacts|blobs/.test(route) ? 404 : 403);
    },
  );

  it('sees nothing of this one in a list', async () => {
    expect((await outsider.get('/v1/arenas')).items.map(({ name }) => name)).toEqual(['causal']);
    expect((await outsider.get('/v1/receipts')).items).toEqual([]);
    expect((await outsider.get('/v1/tokens')).items.map(({ arenas }) => arenas)).toEqual([['causal']]);
    expect((await outsider.send('GET', `/v1/receipts?arena=${arena.name}`)).status).toBe(403);
    expect((await outsider.send('GET', `/v1/events?arena=${arena.name}`)).status).toBe(403);
  });

  it('gets no metrics, which name every arena', async () => {
    expect(await statusOf('GET /metrics', outsider)).toBe(403);
  });

  it('cannot reach further through a new token, a new arena, a parent or a rotation', async () => {
    const issue = async (arenas) =>
      (await outsider.send('POST', '/v1/tokens', { name: 'x', role: 'viewer', arenas })).status;

    expect([await issue(undefined), await issue(['causal', arena.name]), await issue(['causal'])]).toEqual([
      403, 403, 201,
    ]);
    expect((await outsider.send('POST', '/v1/arenas', { name: 'mine', domain: 'causal' })).status).toBe(403);
    expect(
      (await outsider.send('POST', '/v1/arenas/causal/proposals', { parent: ids.strategies })).body.field,
    ).toBe('parent');
    expect((await outsider.send('POST', '/v1/keys/rotate')).status).toBe(403);
  });
});

it("lets no proposer cancel or retry another's work", async () => {
  const rival = await api.withRole('proposer');

  for (const route of [
    'POST /v1/proposals/{id}/cancel',
    'POST /v1/proposals/{id}/retry',
    'POST /v1/sweeps/{id}/cancel',
  ]) {
    expect(await statusOf(route, rival)).toBe(403);
  }
});

it('shows a secret once, and refuses it from the moment it is revoked', async () => {
  const { id, token } = await api.post('/v1/tokens', { name: 'brief', role: 'viewer' });
  expect(await api.as(token).get('/v1/me')).toMatchObject({
    id,
    name: 'brief',
    role: 'viewer',
    arenas: null,
  });
  expect((await api.send('GET', '/v1/tokens')).text).not.toContain(token);

  await api.ok('DELETE', `/v1/tokens/${id}`);

  const refusal = await api.as(token).send('GET', '/v1/me');
  expect([refusal.status, refusal.headers.get('www-authenticate')]).toEqual([401, 'Bearer realm="heldout"']);
});
