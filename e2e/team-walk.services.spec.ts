import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { followEvents } from './support/event-stream';
import { casesOf, project } from './support/external';
import { idOf, modelOf, sendBlob } from './support/files';
import { startFleet, startS3 } from './support/services';
import { makeTeam, startTeamsWorker } from './support/teams';

const ROLES = ['viewer', 'proposer', 'auditor'];
const FIXED = { policy: { rule: 'fixed' } };

let operator, scarlet, indigo, unnamed;

/** One of everything, with the team's marker wherever a user's text can go. */
async function furnish(fleet, name, marker) {
  const team = await makeTeam(fleet, operator, name);
  const { admin } = team;
  const home = project({ [marker]: {} });
  await startTeamsWorker(fleet, team, home.config);
  const cases = (count, role) => casesOf(count, (id) => ({ text: `${marker} ${role} ${id}` }));
  const graded = await home.arena(admin, {
    cases: cases(20, 'private'),
    practiceCases: cases(5, 'practice'),
    config: { evaluator: marker },
    ...FIXED,
  });
  const own = await admin.arena({ name: `${marker}-arena`, ...FIXED });
  await admin.post('/v1/arenas', { name: 'worlds', domain: 'causal', description: marker });
  const receipt = await graded.judge({ skill: 0.9, label: marker }, { name: marker, hypothesis: marker });
  await own.judge({ level: 0.9, label: marker });
  const sweep = await graded.sweep({ strategies: [{ params: { label: marker } }], cases: 2, traces: true });
  await admin.post('/v1/arenas', { name: 'plates', domain: 'coldplate' });
  const plate = await admin.ended(
    await admin.post('/v1/arenas/plates/proposals', { params: { count: 10 + marker.length } }),
  );
  const claim = await admin.post(`${own.path}/claims`, {
    statement: marker,
    treatment: { params: { level: 0.95, label: marker } },
  });
  const blob = modelOf(1);
  await sendBlob(admin, blob);
  await operator.post('/v1/receivers', {
    name: `${marker}@${name}`,
    format: 'slack',
    url: 'http://127.0.0.1:9/',
  });
  const ids = {
    proposals: receipt.body.proposalId,
    receipts: receipt.id,
    strategies: receipt.body.sides.challenger,
    sweeps: sweep.id,
    claims: claim.id,
    discoveries: (await admin.post('/v1/arenas/worlds/discoveries', {})).id,
    artifacts: (await admin.get(`/v1/receipts/${plate.receiptId}`)).details.artifacts[0].hash,
    blobs: idOf(blob).hash,
    tokens: (await admin.post('/v1/tokens', { name: marker, role: 'viewer' })).id,
    arenas: `${own.name}@${name}`,
    receivers: `${marker}@${name}`,
    teams: name,
  };
  const callers = [admin, ...(await Promise.all(ROLES.map((role) => admin.withRole(role))))];
  return { ...team, marker, ids, callers, graded };
}

beforeAll(async () => {
  const [fleet, s3] = await Promise.all([startFleet(), startS3()]);
  [{ api: operator }] = await Promise.all([fleet.gate({ env: s3.gateEnv }), fleet.worker()]);
  [scarlet, indigo, unnamed] = await Promise.all([
    furnish(fleet, 'scarlet', 'scarlet'),
    furnish(fleet, 'indigo', 'indigo'),
    furnish(fleet, 'default', 'ochre'),
  ]);
});

const PAIRS = [
  ['a team', 'another', () => [indigo, scarlet]],
  ['a team', 'the default team', () => [indigo, unnamed]],
  ['the default team', 'a team', () => [unnamed, scarlet]],
];

const tellsOf = ({ marker, ids }) => [marker, ...Object.values(ids).filter((id) => id.length > 30)];
const toldIn = (text, other) => tellsOf(other).filter((tell) => text.includes(tell));

/** The same but for one character, so that it names nothing. */
const absentTwin = (id) => (id.startsWith('a') ? 'b' : 'a') + id.slice(1);

async function routes() {
  return Object.entries((await operator.get('/openapi.json')).paths).flatMap(([template, methods]) =>
    Object.keys(methods).map((method) => ({
      method: method.toUpperCase(),
      template,
      kind: template.split('/')[2],
    })),
  );
}

const pathOf = (template, first) =>
  template
    .replace(/\{\w+\}/, first)
    .replace('{name}', 'practiceCases')
    .replace(/\{\w+\}/g, '1');

/** Enough to pass each route's schema, so that its handler is reached. */
const BODIES = {
  'receipts/{id}/audits': { computed: { outcome: 'dissent' } },
  'claims/{id}/forecasts': { probability: 0.5 },
  'claims/{id}/analysis': { summary: 'It held.' },
  'claims/{id}/objections': {
    check: 'doubt',
    severity: 'minor',
    message: 'Why?',
    test: { kind: 'replication', description: 'Again.' },
  },
  'claims/{id}/resolutions': { objection: 'abcd', withdraw: true },
};

describe.each(PAIRS)('the tokens of %s, looking for %s', (_, __, pair) => {
  it('find nothing of it in all that they can read of their own', async () => {
    const [own, other] = pair();
    const reads = (await routes()).filter(
      ({ method, template }) => method === 'GET' && template !== '/v1/events',
    );
    let read = '';

    for (const caller of own.callers) {
      for (const { template, kind } of reads)
        for (const id of kind === 'arenas' ? [own.graded.name, own.ids.arenas, 'worlds'] : [own.ids[kind]]) {
          const { text } = await caller.send('GET', pathOf(template, id));
          expect([template, toldIn(text, other)]).toEqual([template, []]);
          read += text;
        }
      const events = await followEvents(caller, '?after=0');
      await events
        .sees(
          'proposal.decided',
          (
            await own.graded.judge({
              skill: 0.1 + own.callers.indexOf(caller) / 100 + other.marker.length / 1000,
            })
          ).body.proposalId,
        )
        .finally(events.close);
      expect(toldIn(events.text, other)).toEqual([]);
    }

    // The walk would have met its own markers.
    expect(toldIn(read, own)).toEqual(expect.arrayContaining([own.marker, own.ids.receipts, own.ids.sweeps]));
  });

  it('get the same refusal, on every route, for what it has as for what nobody has', async () => {
    const [own, other] = pair();
    const named = (await routes()).filter(
      ({ template, kind }) => template.includes('{') && kind !== 'worlds',
    );
    expect(named.filter(({ kind }) => !other.ids[kind])).toEqual([]);

    for (const { method, template, kind } of named) {
      const body = method === 'GET' ? undefined : (BODIES[template.replace(/^\/v1\//, '')] ?? {});
      const whole = other.ids[kind];
      // Sending a blob by its hash asks for nothing.
      if (method === 'PUT' && kind === 'blobs') continue;
      for (const id of whole.length > 30 ? [whole, whole.slice(0, 8)] : [whole]) {
        const statuses = [];
        for (const caller of own.callers) {
          const ask = async (asked) => {
            const { status, text } = await caller.send(method, pathOf(template, asked), body);
            return [method, template, status, text.replaceAll(asked.split('@')[0], 'ID')];
          };
          const reply = await ask(id);
          expect(reply).toEqual(await ask(absentTwin(id)));
          statuses.push(reply[2]);
        }
        expect([method, template, statuses.filter((status) => ![403, 404].includes(status))]).toEqual([
          method,
          template,
          [],
        ]);
      }
    }
  });

  it('cannot name what it has in a body or a query', async () => {
    const [{ admin, graded }, { ids, name }] = pair();
    const attempts = [
      ['POST', '/v1/arenas', { name: ids.arenas, domain: 'causal' }],
      ['POST', '/v1/tokens', { name: 'spy', role: 'viewer', team: name }],
      ['POST', '/v1/tokens', { name: 'spy', role: 'viewer', arenas: [ids.arenas] }],
      [
        'POST',
        '/v1/receivers',
        { name: 'spy', format: 'slack', url: 'https://127.0.0.1:9/', arenas: [ids.arenas] },
      ],
      ['POST', '/v1/blobs/missing', { arena: ids.arenas, blobs: {} }],
      ['POST', '/v1/teams', { name }],
      ['POST', '/v1/keys/rotate'],
      ...[`receipts?arena=${ids.arenas}`, `events?arena=${ids.arenas}`, `tokens?team=${name}`].map((path) => [
        'GET',
        `/v1/${path}`,
      ]),
      ['GET', '/metrics'],
      ['GET', '/admin/queues'],
    ];

    for (const attempt of attempts)
      expect([attempt, (await admin.send(...attempt)).status]).toEqual([attempt, 403]);
    const { body } = await admin.send('POST', `${graded.path}/proposals`, {
      parent: ids.strategies,
      params: {},
    });
    expect(body.field).toBe('parent');
    expect((await admin.get('/v1/fleet')).queues.map((queue) => queue.name)).not.toContain('results');
  });

  it('find nothing of it through any MCP tool', async () => {
    const [own, other] = pair();
    for (const { url, token } of own.callers) {
      const client = new Client({ name: 'walk', version: '1' });
      const requestInit = { headers: { authorization: `Bearer ${token}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
      let read = '';
      for (const { name, inputSchema } of (await client.listTools()).tools)
        for (const value of [own.graded.name, ...Object.values(other.ids)]) {
          const args = argumentsFor(inputSchema, value);
          const text = JSON.stringify(await client.callTool({ name, arguments: args }));
          expect([
            name,
            args,
            toldIn(text.replaceAll(value, '').replaceAll(value.split('@')[0], ''), other),
          ]).toEqual([name, args, []]);
          read += text;
        }
      await client.close();

      expect(read).toContain(own.marker);
    }
  });
});

/** Every text that a tool needs is `value`. */
function argumentsFor({ properties = {}, required = [] }, value) {
  const examples = { string: value, number: 0.5, integer: 1, boolean: true, array: [], object: {} };
  const wanted = Object.entries(properties).filter(([name]) => required.includes(name) || name === 'arena');
  return Object.fromEntries(
    wanted.map(([name, schema]) => [name, schema.enum?.[0] ?? examples[schema.type]]),
  );
}
