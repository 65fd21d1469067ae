import { execFile, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { finished, start, WITH_PUPPET } from './support/processes';
import { serve } from './support/serve';

let api;
const clients = [];

beforeAll(async () => {
  ({ api } = await serve());
});
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function newArena(name, domain = 'causal') {
  await api.post('/v1/arenas', { name, domain });
  return api.withRole('proposer', [name]);
}

const overHttp = (token) =>
  new StreamableHTTPClientTransport(new URL('/mcp', api.url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });
const overStdio = (token) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [WITH_PUPPET, 'mcp'],
    env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: token },
  });

async function connect(transport, options) {
  const client = new Client({ name: 'test', version: '1' }, options);
  clients.push(client);
  await client.connect(transport);
  const call = async (name, given = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: given });
    return { isError, ...JSON.parse(content[0].text) };
  };
  return { client, call };
}

it('leads an agent with no token to /llms.txt, and from there to the guide', async () => {
  const { body, headers } = await api.as(null).send('GET', '/v1/arenas');

  expect([body.hint, headers.get('link')]).toEqual([
    expect.stringContaining('/guide'),
    '</llms.txt>; rel="help"',
  ]);
  expect(await api.as(null).get('/llms.txt')).toContain('GET /v1/arenas/{arena}/guide');
});

it.each([
  ['causal', 10],
  ['synthetic', 6],
  ['puppet', 6],
])('gives a guide to a %s arena whose %i requests all work', async (domain, count) => {
  const agent = await newArena(`guided-${domain}`, domain);
  const { goal, requests } = await agent.get(`/v1/arenas/guided-${domain}/guide`);

  const known = {};
  for (const { method, path, body } of requests)
    Object.assign(
      known,
      await agent.ok(
        method,
        path.replace(/\{(\w+)\}/, (_, field) => known[field]),
        body,
      ),
    );

  expect([goal, requests.length, known.kind]).toEqual([
    expect.stringContaining('by more than 0.02'),
    count,
    'verdict',
  ]);
});

it.each([
  ['http', overHttp, {}],
  ['http-2026', overHttp, { versionNegotiation: { mode: { pin: '2026-07-28' } } }],
  ['stdio', overStdio, {}],
])(
  "takes the official MCP client from an arena's description to a verdict, over %s",
  async (name, transport, options) => {
    const { call } = await connect(transport((await newArena(name)).token), options);

    const arena = (await call('list_arenas')).items[0].name;
    const { exampleChallenger } = await call('describe_arena', { arena });
    const practice = await call('practise', { arena, strategies: [{}, exampleChallenger], cases: 300 });
    const { id } = await call('propose', { arena, ...exampleChallenger, waitSeconds: 0 });
    const { verdict, receiptId } = await call('wait', { id });

    expect([arena, practice.status, verdict]).toEqual([name, 'done', 'promoted']);
    expect(await call('read_receipt', { id: receiptId })).toMatchObject(
      await api.get(`/v1/receipts/${receiptId}`),
    );
  },
);

it('explores a world over MCP, and describes every argument of every tool', async () => {
  const { client, call } = await connect(overHttp(api.token));

  const { id } = await call('open_discovery', { arena: 'causal' });
  await call('observe', { id });
  const { hypotheses } = await call('intervene', { id, variable: 'X1', prediction: { X2: 'up' } });

  expect(await call('hand_in_model', { id, effects: [] })).toMatchObject({ status: 'scored', hypotheses });
  const untyped = (await client.listTools()).tools.flatMap(({ name, inputSchema }) =>
    Object.entries(inputSchema.properties ?? {}).flatMap(([field, { type, anyOf }]) =>
      (type ?? anyOf) ? [] : `${name}.${field}`,
    ),
  );
  expect(untyped).toEqual([]);
});

it("finds a law over MCP, from a formula's residuals", async () => {
  const { call } = await connect(overHttp(api.token));

  const { id, inputs, outputs } = await call('open_discovery', { arena: 'law', seed: 1 });
  await call('run_experiment', { id, settings: [0.5, 1, 1.5, 2].map((level) => ({ [inputs[0]]: level })) });
  const { formula, residuals } = await call('fit_formula', {
    id,
    target: outputs[0],
    formula: `c1*${inputs[0]}^c2`,
  });

  expect(residuals).toHaveLength(4);
  expect(await call('hand_in_formulas', { id, formulas: { [outputs[0]]: formula } })).toMatchObject({
    status: 'scored',
  });
});

it("explores another kind of world over MCP, with that kind's own tools", async () => {
  await api.post('/v1/arenas', { name: 'coins', domain: 'coins' });
  const { call } = await connect(overHttp(api.token));

  const { id } = await call('open_discovery', { arena: 'coins' });
  const { sinks } = await call('weigh', { id, left: [0], right: [1] });

  expect(await call('name_coin', { id, heavy: 0 })).toMatchObject({
    weighingsLeft: 1,
    isRight: sinks === 'left',
  });
});

it("refuses MCP to another site's page, even with a token, and serves it behind an ingress", async () => {
  const accept = 'application/json, text/event-stream';
  const list = (headers) =>
    api.send('POST', '/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' }, { accept, ...headers });
  const foreign = { origin: 'http://other.example' };

  expect(await list(foreign)).toMatchObject({ status: 403, body: { field: 'Origin' } });
  for (const method of ['GET', 'DELETE'])
    expect((await api.send(method, '/mcp', undefined, foreign)).status).toBe(403);
  for (const headers of [
    {},
    { origin: api.url },
    { origin: 'https://gate.example', 'x-forwarded-host': 'gate.example' },
  ])
    expect((await list(headers)).status).toBe(200);
});

it('holds an MCP client to its token, and tells it what to mend', async () => {
  const viewer = await connect(overHttp((await api.withRole('viewer')).token));
  const { call } = await connect(overHttp((await newArena('narrow')).token));

  expect(await viewer.call('propose', { arena: 'causal', params: { replications: 2 } })).toMatchObject({
    isError: true,
    code: 'FORBIDDEN',
  });
  expect(await call('describe_arena', { arena: 'causal' })).toMatchObject({
    isError: true,
    code: 'FORBIDDEN',
  });
  expect((await call('propose', { arena: 'narrow', params: { sample_per_arm: 9 } })).detail).toContain(
    'Did you mean "samples_per_arm"',
  );
  await expect(connect(overHttp('wrong'))).rejects.toThrow();
});

// `npm test` needs only Node.
(spawnSync('python3', ['--version']).status === 0 ? it : it.skip)(
  'has the Python example win a promotion from an address and a token',
  async () => {
    const env = {
      HELDOUT_URL: api.url,
      HELDOUT_TOKEN: (await newArena('python')).token,
      HOME: process.env.HOME,
    };

    const run = await finished(start('python3', [resolve('examples/agent.py')], { env }));

    expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/samples_per_arm=200: promoted/) });
  },
);

it('answers the MCP requests in hand when its input closes, and then ends', async () => {
  const { token } = await newArena('piped', 'puppet');
  const clientInfo = { name: 'test', version: '1' };
  const messages = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    {
      id: 2,
      method: 'tools/call',
      params: { name: 'check', arguments: { arena: 'piped', params: { level: 0.9 } } },
    },
  ];
  const run = promisify(execFile)(process.execPath, [WITH_PUPPET, 'mcp'], {
    env: { HELDOUT_URL: api.url, HELDOUT_TOKEN: token },
  });

  run.child.stdin.end(messages.map((message) => JSON.stringify({ jsonrpc: '2.0', ...message })).join('\n'));

  const replies = (await run).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(replies.map(({ id }) => id)).toEqual([1, 2]);
  expect(replies[1].result.structuredContent).toMatchObject({ purpose: 'check', verdict: 'passed' });
});
