import { readFileSync } from 'node:fs';
import { Arena } from './support/api';
import { heldout } from './support/processes';
import { serve } from './support/serve';

const example = { 'strategy.js': readFileSync('examples/mechanism/strategy.js', 'utf8') };

/** The example, which leaves the rest of its lifetime unplayed once `quits` holds of an observation. */
const quitting = (quits) => ({
  'strategy.js': `${example['strategy.js'].replace('export function live', 'function learn')}
    export function live(world) {
      let episode = 0;
      const check = (seen) => { if (seen && (${quits})) throw 'quit'; return seen; };
      try {
        learn({ ...world, begin: () => (episode++, check(world.begin())), step: (action) => check(world.step(action)) });
      } catch (error) { if (error !== 'quit') throw error; }
    }`,
});

let api;

beforeAll(async () => {
  ({ api } = await serve());
});

async function shortArena(name, champion, policy) {
  await api.post('/v1/arenas', { name, domain: 'mechanism', config: { episodes: 3 }, champion, policy });
  return new Arena(api, name);
}

it('opens an arena that guards each of the seven conditions', async () => {
  const { policy, slices, champion } = await api.get('/v1/arenas/mechanism');

  expect(Object.keys(slices)).toHaveLength(7);
  expect(policy.guardrails).toEqual(
    expect.arrayContaining(Object.keys(slices).map((slice) => ({ metric: 'success', slice, maxDrop: 0.05 }))),
  );
  expect(champion.params.agent).toBe('student');
});

it.each([
  [{ params: { agent: 'oracle' } }, 'params.agent', 'is a diagnostic'],
  [{ files: { 'memory.json': '{"doors"' } }, 'files.memory.json', 'is not JSON'],
])('answers 422 to %j', async (proposal, field, cause) => {
  const { body } = await api.send('POST', '/v1/arenas/mechanism/proposals', proposal);

  expect(body).toMatchObject({ status: 422, field, detail: expect.stringContaining(cause) });
});

it('promotes a learner over luck, under the default policy', async () => {
  const arena = await shortArena('climb', { params: { agent: 'random' } });

  expect((await arena.judge({ agent: 'bayes' })).body.verdict).toBe('promoted');
  expect((await arena.describe()).champion.params).toEqual({ agent: 'bayes' });
});

it('refuses a challenger that gains overall but loses under one condition, and names it', async () => {
  const lazy = quitting('episode === 3');
  const afraidOfNoise = quitting(
    `[...'pq'].some((plate, at) => !seen.plates[at] === [seen.a, seen.b].includes(world.rows.join('').indexOf(plate)))`,
  );
  const arena = await shortArena('trade', { files: lazy });

  const receipt = await arena.judge({}, { files: afraidOfNoise });
  const { stdout } = await heldout(['receipts', receipt.id, '--url', api.url, '--token', api.token]);

  expect(receipt).toMatchObject({
    body: { verdict: 'refused' },
    details: { reason: 'guardrail', guardrail: { slice: 'noisy_obs' } },
  });
  expect(stdout).toMatch(/^noisy_obs .* -0\.\d+$/m);
  expect(stdout).toMatch(/^stable .* \+0\.\d+$/m);
});

it('promotes code that is sent alone, and replays the export', async () => {
  const arena = await shortArena(
    'code',
    { params: { agent: 'random' } },
    { rule: 'fixed', maxCases: 12, guardrails: [] },
  );

  expect((await arena.judge({}, { files: example })).body.verdict).toBe('promoted');
  expect((await arena.describe()).champion).toMatchObject({ params: { agent: 'code' }, files: example });
  expect(await api.replay(arena.name)).toMatchObject({ ok: true, depth: 'scores', receipts: 1 });
});
