import { Problem } from '@heldout/contracts';
import fc from 'fast-check';
import { baselinesPlaced } from './support/api';
import { serve } from './support/serve';

const PROPOSE = 'POST /v1/arenas/causal/proposals';
const SWEEP = 'POST /v1/arenas/causal/sweeps';
const POLICY = 'PATCH /v1/arenas/causal/policy';
const CREATE = 'POST /v1/arenas';
const knobs = (params) => ({ params });
const arenaWith = (fields) => ({ name: 'new', domain: 'causal', ...fields });

const REFUSALS = [
  [PROPOSE, '{"params": {', 400, 'MALFORMED_BODY'],
  [PROPOSE, 'samples_per_arm=200', 400, 'MALFORMED_BODY'],
  [PROPOSE, Buffer.from([0x7b, 0xe9, 0x7d]), 400, 'MALFORMED_BODY'],
  [PROPOSE, '{"params":{"replications":2,"replications":3}}', 400, 'MALFORMED_BODY', undefined, 'twice'],
  [PROPOSE, knobs({ samples: 2 }), 422, 'UNKNOWN_KNOB', 'params.samples', '"samples_per_arm"'],
  [PROPOSE, { dryRun: true }, 422, 'UNKNOWN_FIELD', 'dryRun', 'in the address'],
  [PROPOSE, 'null', 422, 'INVALID_FIELD'],
  [PROPOSE, '[]', 422, 'INVALID_FIELD'],
  [PROPOSE, '', 422, 'SAME_AS_CHAMPION', 'params'],
  [PROPOSE, knobs({ samples_per_arm: '400' }), 422, 'SAME_AS_CHAMPION', 'params'],
  [PROPOSE, { samples_per_arm: 200 }, 422, 'UNKNOWN_FIELD', 'samples_per_arm', 'inside "params"'],
  [
    PROPOSE,
    knobs({ sample_per_arm: 200 }),
    422,
    'UNKNOWN_KNOB',
    'params.sample_per_arm',
    'Did you mean "samples_per_arm"',
  ],
  [PROPOSE, knobs({ sample_per_arm: null }), 422, 'UNKNOWN_KNOB', 'params.sample_per_arm'],
  [PROPOSE, knobs({ paired_arms: true }), 422, 'UNKNOWN_KNOB', 'params.paired_arms'],
  [PROPOSE, knobs({ constructor: 1 }), 422, 'UNKNOWN_KNOB', 'params.constructor'],
  ...[0, -5, 1.5, 1e9, '', 'many', '0x10', true, [200], {}].map((value) => [
    PROPOSE,
    knobs({ samples_per_arm: value }),
    422,
    'INVALID_FIELD',
    'params.samples_per_arm',
  ]),
  [PROPOSE, '{"params":{"effect_threshold":1e999}}', 422, 'INVALID_FIELD', 'params.effect_threshold'],
  [PROPOSE, '{"params":{"__proto__":{"a":1}}}', 422, 'INVALID_FIELD', 'params'],
  [PROPOSE, '{"params":{"replications":2},"hypothesis":"a\\u0000b"}', 422, 'INVALID_FIELD', 'hypothesis'],
  [PROPOSE, '{"params":{"replications":2},"name":"\\ud800"}', 422, 'INVALID_FIELD', 'name'],
  [
    PROPOSE,
    { ...knobs({ replications: 2 }), hypothesis: 'x'.repeat(20_000) },
    422,
    'INVALID_FIELD',
    'hypothesis',
  ],
  [PROPOSE, { ...knobs({ replications: 2 }), parent: 'f'.repeat(64) }, 422, 'INVALID_FIELD', 'parent'],
  [
    PROPOSE,
    `{"hypothesis":${'['.repeat(200_000)}${']'.repeat(200_000)}}`,
    422,
    'LIMIT_EXCEEDED',
    'hypothesis',
  ],
  [PROPOSE, { name: 'x'.repeat(1024 * 1024) }, 413, 'BODY_TOO_LARGE'],
  [`${PROPOSE}?wait=61`, knobs({ replications: 2 }), 422, 'INVALID_FIELD', 'wait'],
  [`${PROPOSE}?dryrun=true`, knobs({ replications: 2 }), 422, 'UNKNOWN_FIELD', 'dryrun', 'dryRun'],
  ['POST /v1/arenas/nowhere/proposals', knobs({ replications: 2 }), 404, 'NOT_FOUND'],
  [SWEEP, {}, 422, 'INVALID_FIELD', 'cases', 'required'],
  [SWEEP, { cases: 1e7 }, 422, 'INVALID_FIELD', 'cases'],
  [SWEEP, { cases: 20_000, traces: true }, 422, 'LIMIT_EXCEEDED', 'cases'],
  [SWEEP, { cases: 1, grid: { samples: [1] } }, 422, 'UNKNOWN_KNOB', 'grid.samples'],
  [SWEEP, { cases: 1, grid: { replications: [] } }, 422, 'INVALID_FIELD', 'grid.replications'],
  [
    SWEEP,
    { cases: 1, grid: Object.fromEntries([...'abcdefghij'].map((knob) => [knob, Array(1000).fill(1)])) },
    422,
    'LIMIT_EXCEEDED',
    'grid',
  ],
  [
    SWEEP,
    { cases: 1, strategies: [{}, knobs({ replications: 0 })] },
    422,
    'INVALID_FIELD',
    'strategies.1.params.replications',
  ],
  [POLICY, { margin: -0.1 }, 422, 'INVALID_FIELD', 'margin'],
  [POLICY, { margin: 2 }, 422, 'INVALID_FIELD', 'margin'],
  [POLICY, { alpha: 0.5 }, 422, 'INVALID_FIELD', 'alpha'],
  [POLICY, { alpha: 0 }, 422, 'INVALID_FIELD', 'alpha'],
  [POLICY, { rule: 'vibes' }, 422, 'INVALID_FIELD', 'rule'],
  [POLICY, { guardrails: [{ metric: 'speed', maxDrop: 0.1 }] }, 422, 'INVALID_FIELD', 'guardrails.0.metric'],
  [
    POLICY,
    { guardrails: [{ metric: 'accuracy', maxDrop: 1 }] },
    422,
    'INVALID_FIELD',
    'guardrails.0.maxDrop',
  ],
  [
    POLICY,
    { guardrails: [{ metric: 'accuracy', maxDrop: 0.1, slice: 'T9' }] },
    422,
    'INVALID_FIELD',
    'guardrails.0.slice',
  ],
  [CREATE, arenaWith({ name: 'causal' }), 409, 'ARENA_EXISTS', 'name'],
  [CREATE, arenaWith({ name: '../up' }), 422, 'INVALID_FIELD', 'name'],
  [CREATE, arenaWith({ domain: 'casual' }), 422, 'INVALID_FIELD', 'domain', '"causal"'],
  [
    CREATE,
    arenaWith({ config: { paired_arms: true } }),
    422,
    'UNKNOWN_FIELD',
    'config.paired_arms',
    'pairedArms',
  ],
  [CREATE, arenaWith({ policy: { margin: 3 } }), 422, 'INVALID_FIELD', 'policy.margin'],
  [
    CREATE,
    arenaWith({ champion: knobs({ replications: 99 }) }),
    422,
    'INVALID_FIELD',
    'champion.params.replications',
  ],
  ['POST /v1/arenas/causal/rollback', {}, 409, 'WRONG_STATE'],
  ['POST /v1/tokens', { name: 'x', role: 'root' }, 422, 'INVALID_FIELD', 'role'],
  ['POST /v1/tokens', { name: 'x', role: 'viewer', arenas: [] }, 422, 'INVALID_FIELD', 'arenas'],
  ['GET /v1/receipts?cursor=abc', undefined, 422, 'INVALID_FIELD', 'cursor'],
  [`GET /v1/receipts?cursor=${'9'.repeat(30)}`, undefined, 422, 'INVALID_FIELD', 'cursor'],
  ['GET /v1/receipts?limit=1&limit=2', undefined, 422, 'INVALID_FIELD', 'limit'],
  ['GET /v1/receipts?arena=a%00', undefined, 400, 'MALFORMED_REQUEST'],
  ['GET /v1/events?after=999999', undefined, 422, 'INVALID_FIELD', 'after'],
  ['GET /v1/events?arena=nowhere', undefined, 404, 'NOT_FOUND'],
  ['POST /v1/tokens', { name: 'x', role: 'admin', quota: { trials: 1 } }, 422, 'INVALID_FIELD', 'quota'],
  ['POST /v1/keys/rotate', undefined, 409, 'WRONG_STATE'],
  ['GET /v1/events?after=-1', undefined, 422, 'INVALID_FIELD', 'after'],
  ['GET /v1/proposals/%00', undefined, 400, 'MALFORMED_REQUEST'],
  ['GET /v1/proposals/%e0%a4', undefined, 400, 'MALFORMED_REQUEST'],
  ["GET /v1/sweeps/';DROP%20TABLE%20runs;--", undefined, 404, 'NOT_FOUND'],
  ['GET /v1/arenas/nowhere/ledger', undefined, 404, 'NOT_FOUND'],
  ['GET /v1/nothing', undefined, 404, 'NOT_FOUND'],
  ['DELETE /v1/arenas/causal', undefined, 404, 'NOT_FOUND'],
].map(([route, body, status, code, field, says = '']) => ({ route, body, status, code, field, says }));

let api, server;
beforeAll(async () => {
  ({ api, server } = await serve({ env: { HELDOUT_MAX_BACKLOG: '2', HELDOUT_REQUESTS_PER_MINUTE: '400' } }));
});

const send = (caller, route, body) => caller.send(...route.split(' '), body);
const everything = () =>
  Promise.all(['/v1/arenas', '/v1/arenas/causal/proposals', '/v1/tokens'].map((path) => api.get(path)));

describe('bad input', () => {
  let before;
  beforeAll(async () => {
    await baselinesPlaced(api);
    before = await everything();
  });

  it.each(REFUSALS)(
    '%#: $route gets $status $code at $field',
    async ({ route, body, status, code, field, says }) => {
      const reply = await send(api, route, body);

      expect(reply.headers.get('content-type')).toMatch(/^application\/problem\+json/);
      expect(Problem.parse(reply.body)).toMatchObject({
        status,
        code,
        detail: expect.stringContaining(says),
      });
      expect([reply.status, reply.body.field]).toEqual([status, field]);
    },
  );

  it('has changed nothing', async () => {
    expect(await everything()).toEqual(before);
  });
});

it('never answers 500, whatever stands in a field', async () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
    fc.double(),
    fc.constantFrom('\0', '\udc00', '', 1e308, -0),
  );
  const places = {
    [`${PROPOSE}?dryRun=true`]: (v) => [
      knobs(v),
      knobs({ effect_threshold: v }),
      { files: v },
      { parent: v },
    ],
    [PROPOSE]: (v) => [
      { name: v, ...knobs({ samples_per_arm: 2 }) },
      { hypothesis: v, ...knobs({ samples_per_arm: 3 }) },
    ],
    [SWEEP]: (v) => [
      { cases: 1, seed: v },
      { cases: 1, grid: v },
      { cases: 1, strategies: [{ name: v }] },
    ],
    [CREATE]: (v) => [
      arenaWith({ description: v }),
      arenaWith({ config: v }),
      arenaWith({ policy: { margin: v, guardrails: v } }),
    ],
    'POST /v1/tokens': (v) => [{ name: v, role: 'viewer' }],
  };
  const caller = await api.withRole('admin');

  for (const sample of fc.sample(value, { seed: 2026, numRuns: 28 })) {
    for (const [route, bodiesWith] of Object.entries(places)) {
      for (const body of bodiesWith(sample)) {
        expect({ route, body, isFault: (await send(caller, route, body)).status >= 500 }).toEqual({
          route,
          body,
          isFault: false,
        });
      }
    }
  }
  expect(server.stderr).not.toContain('"level":"error"');
});

it('refuses a proposal past the backlog of its token, with Retry-After', async () => {
  const arena = await api.arena({ policy: { maxConcurrentTrials: 1 } });
  const release = arena.flag('hold-a');
  for (const level of [0.1, 0.11, 0.12]) await arena.propose({ level, label: 'a' });

  const reply = await api.send('POST', `${arena.path}/proposals`, knobs({ level: 0.13 }));
  const another = await arena.via(await api.withRole('proposer')).propose({ level: 0.14 });
  release();

  expect(another.status).toBe('queued');

  expect([reply.status, reply.body.code, reply.headers.get('retry-after')]).toEqual([
    429,
    'BACKLOG_FULL',
    '10',
  ]);
});

it('refuses a token past its rate, with Retry-After, and no other token', async () => {
  const eager = await api.withRole('viewer');

  const replies = await Promise.all(Array.from({ length: 405 }, () => eager.send('GET', '/v1/me')));

  const refused = replies.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(5);
  expect(Number(refused[0].headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await api.send('GET', '/v1/me')).status).toBe(200);
});
