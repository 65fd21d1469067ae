import type { ShardJob } from '@heldout/contracts';
import { artifactOf, ScoreSheet } from '@heldout/scoring';
import { ExternalConfig } from './config';
import type { Answer } from './note';
import { evaluateShard } from './score-shard';

const declared = { evaluator: 'solver', metrics: [{ name: 'mass', direction: 'min', min: 0, max: 10 }] };
const strategy = { params: {}, files: {} };
const scored = (metrics: object, more = {}) => ({ kind: 'scored', metrics, log: 'Done.', ...more }) as Answer;

async function cellOf(answer: Answer, changes: Partial<ShardJob> = {}) {
  const job = {
    config: ExternalConfig.parse(declared),
    split: 'trial',
    strategies: [strategy],
    seeds: ['00000001'],
    firstCase: 0,
    artifactCells: [0],
    ...changes,
  } as ShardJob;
  let wanted, asked;
  const { sheet } = await evaluateShard(job, {
    elapsedMs: () => 0,
    batch: 1,
    takeTurns: async () => 0,
    clear: () => Promise.resolve(undefined),
    save: () => Promise.resolve(),
    call([{ wantsArtifacts, call }]) {
      asked = call;
      wanted = wantsArtifacts;
      return Promise.resolve([answer]);
    },
  });
  const note = sheet.notes.get(0);
  const files = note?.files?.map(({ name, base64 }) => [name, Buffer.from(base64, 'base64').toString()]);
  return {
    status: sheet.status(0),
    mass: sheet.score(0, 0),
    wanted,
    asked,
    note,
    files: Object.fromEntries(files ?? []),
  };
}

it('makes the same call in each recount, in a scope of its own', async () => {
  const calls = [];
  for (const recount of [undefined, 1, 2])
    calls.push((await cellOf(scored({ mass: 1 }), { runId: 'run', recount })).asked);

  expect(new Set(calls.map(({ scope }) => scope)).size).toBe(3);
  expect(calls[1]).toEqual({ ...calls[0], scope: calls[1].scope });
});

it('adds nothing to a config that does not say `deterministic`, and refuses it beside a set', () => {
  expect(Object.keys(ExternalConfig.parse(declared))).not.toContain('deterministic');
  for (const set of ['cases', 'practiceCases', 'reserveCases'])
    expect(
      ExternalConfig.safeParse({ ...declared, deterministic: true, [set]: 'a.jsonl' }).error?.issues,
    ).toMatchObject([{ path: ['deterministic'] }]);
});

it.each([
  [{ mass: 3 }, true, 'infeasible', 3],
  [{}, true, 'infeasible', 10],
  [{ mass: -1 }, true, 'infeasible', 10],
  [{ mass: NaN }, true, 'infeasible', 10],
  [{ mass: 3 }, false, 'failed', 10],
  [{}, false, 'failed', 10],
])('scores an infeasible %j, with frontier %s, as %s at %d', async (metrics, frontier, status, mass) => {
  expect(await cellOf(scored(metrics, { feasible: false }), { frontier })).toMatchObject({ status, mass });
});

it('names in one file what was unreadable and what broke a limit, and keeps the score', async () => {
  const artifacts = [artifactOf('a.txt', 'A'), artifactOf('../b', 'B')];

  const { mass, files } = await cellOf(
    scored({ mass: 3 }, { artifacts, omitted: [{ name: 'c', why: 'it is gone' }] }),
  );

  expect([mass, files]).toEqual([
    3,
    {
      'evaluator.log': 'Done.',
      'a.txt': 'A',
      'omitted.txt': expect.stringMatching(/^"c": it is gone\n"..\/b": its name/),
    },
  ]);
});

it.each([
  [{ secret: true }],
  [{ secret: true, split: 'practice' as const, traces: true }],
  [{ rows: ['{}'] }],
  [{ artifactCells: [] }],
])('asks for nothing and keeps nothing in a job with %j', async (changes) => {
  expect(await cellOf(scored({}, { feasible: false }), changes)).toMatchObject({
    wanted: false,
    note: undefined,
  });
});

it('saves every score of a trial before the next call, however quick the calls and large the shard', async () => {
  const job = {
    config: ExternalConfig.parse(declared),
    split: 'trial',
    strategies: [strategy, strategy],
    contender: 1,
    seeds: ['01', '02', '03'],
    firstCase: 0,
  } as ShardJob;
  const shape = { cases: 3, sides: 2, metrics: declared.metrics };
  const savedAtEachCall = [];
  let saved = 0;

  await evaluateShard(job, {
    elapsedMs: () => 0,
    batch: 1,
    takeTurns: async () => 0,
    clear: async () => undefined,
    save: async (sheet) => void (saved = ScoreSheet.decode(sheet, shape, { partly: true }).firstEmpty()),
    call: async () => (savedAtEachCall.push(saved), [scored({ mass: 1 })]),
  });

  expect(savedAtEachCall).toEqual([0, 1, 2, 3, 4, 5]);
});
