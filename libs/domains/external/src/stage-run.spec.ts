import { placeOf } from '@heldout/contracts';
import { evidenceOf, RandomStream, seedsOf, TRIAL_SIDES } from '@heldout/scoring';
import { ExternalConfig } from './config';
import { evaluateShard } from './score-shard';

const METRICS = [{ name: 'score', direction: 'max', min: 0, max: 1 }];
const PAIRWISE = {
  evaluatorPin: { hash: 'a'.repeat(64), sandbox: 'on', pairwise: true },
  metrics: undefined,
};
const [champion, challenger] = TRIAL_SIDES.map((who) => ({ params: { who }, files: {} }));
const scored = (score) => ({ kind: 'scored', metrics: { score }, log: '' });
const faultOf = (kind, more) => ({ kind, summary: kind, why: kind, log: '', ...more });

/** `answer` gets a batch of `{who, id, seed, outputs}`. The probe's id is -1. */
async function run(answer, { cases = 16, batch = 8, config, runSeed = 'seed', ...changes } = {}) {
  const job = {
    config: ExternalConfig.parse({ evaluator: 'grader', metrics: METRICS, ...config }),
    split: 'trial',
    strategies: [champion, challenger],
    contender: 1,
    firstCase: 0,
    seeds: seedsOf(runSeed, 'trial', 0, cases),
    rows: Array.from({ length: cases }, (_, id) => `{"id":${id}}`),
    probe: { strategy: champion, row: '{"id":-1}', seed: '02' },
    ...changes,
  };
  const batches = [];
  let turns = 0;
  const line = {
    batch,
    elapsedMs: () => 0,
    takeTurns: async (more) => (turns += more) - more,
    clear: async () => undefined,
    save: async () => undefined,
    async call(asked) {
      batches.push(
        asked.map(({ call }) => ({
          ...call.strategy.params,
          ...JSON.parse(call.caseJson),
          seed: call.seed,
          outputs: call.outputs,
        })),
      );
      return answer(batches.at(-1));
    },
  };
  for (let attempt = 0; attempt < 50; attempt++) {
    const { sheet } = await evaluateShard(job, line);
    if (sheet.firstEmpty() === sheet.size) {
      const rows = job.split === 'trial' ? evidenceOf(sheet, 0, TRIAL_SIDES) : [];
      return { sheet, batches, job, rows, own: rows.map(({ sides }) => sides.challenger) };
    }
    job.partial = sheet.encode();
  }
  throw new Error('The sheet was never filled.');
}

/** As a command that any one bad case brings down. */
const crashing =
  (scoreOf, kind = 'crashed') =>
  (batch) => {
    const scores = batch.map(scoreOf);
    return scores.includes(undefined) ? [faultOf(kind, { isOfBatch: batch.length > 1 })] : scores.map(scored);
  };

it('puts only one strategy in a batch, and fills it', async () => {
  const { batches } = await run((batch) => batch.map(() => scored(1)));

  expect(batches.map((batch) => [batch.length, ...new Set(batch.map(({ who }) => who))])).toEqual(
    [...TRIAL_SIDES, ...TRIAL_SIDES].map((who) => [8, who]),
  );
});

it('costs no other case its score, or a rerun, when one always crashes', async () => {
  const grader = crashing(({ who, id }) => (who === 'challenger' && id === 40 ? undefined : 1));

  const { own, batches } = await run(grader, { cases: 64, batch: 64 });
  const practice = await run(grader, { cases: 64, batch: 64, split: 'practice', contender: undefined });

  expect(own).toEqual(
    own.map((_, id) =>
      id === 40 ? { status: 'crashed', metrics: { score: 0 } } : { status: 'ok', metrics: { score: 1 } },
    ),
  );
  expect(batches.length).toBeLessThan(20);
  expect([79, 81, 83].map((cell) => practice.sheet.status(cell))).toEqual(['ok', 'crashed', 'ok']);
});

it.each([
  [0.02, 'crashed'],
  [0.1, 'crashed'],
  [0.3, 'crashed'],
  [0.5, 'crashed'],
  [0.01, 'outage'],
])(
  'gives nothing, strictly read, to a batch that withholds a share %d of its draws, all wrong, as %s',
  async (share, kind) => {
    const random = new RandomStream('batches', `${share} ${kind}`);
    const draw = ({ who }) => {
      const luck = random.uniform();
      return who === 'challenger' && luck < share ? undefined : Number(luck > 0.5);
    };
    const strict = [];
    for (let shard = 0; shard < 100; shard++) {
      const { own } = await run(crashing(draw, kind), { cases: 64, batch: 64 });
      strict.push(...own.map((result) => (result.withoutReruns ?? result).metrics.score));
    }

    expect(strict.reduce((sum, score) => sum + score) / strict.length).toBeLessThan(
      0.5 + 2.5 * Math.sqrt(0.25 / strict.length),
    );
  },
);

it.each([
  ['the champion too', true, 1],
  ['only the challenger', false, 5],
])('notes a run of retries that strikes %s as so many reruns', async (_, isOutage, reruns) => {
  let calls = 0;
  const { own } = await run(
    (batch) => {
      calls++;
      return batch.map((_, at) =>
        (calls === 2 && at >= 3) || (calls === 3 && isOutage) ? faultOf('outage') : scored(1),
      );
    },
    { cases: 8 },
  );

  expect(own.filter((result) => result.reruns)).toHaveLength(reruns);
});

it('gives each repeat a seed of its own, the same for both sides', async () => {
  const { batches, rows } = await run((batch) => batch.map(() => scored(1)), { cases: 2, repeats: 3 });

  const [champions, challengers] = batches.map((batch) => batch.map(({ seed }) => seed));
  expect([new Set(champions).size, challengers]).toEqual([6, champions]);
  expect(rows.map((row) => row.case)).toEqual([0, 0, 0, 1, 1, 1]);
});

describe('a pairwise judge', () => {
  const judging = (verdictOn, failsToRun) => (batch) =>
    batch.map((call) => {
      if (call.outputs) return verdictOn(call);
      return failsToRun?.(call)
        ? faultOf('failed')
        : { kind: 'scored', metrics: {}, output: `"${call.who}"`, log: '' };
    });
  const winning = (winner) => ({ kind: 'scored', metrics: { winner }, log: '' });
  const forChallenger = ({ outputs }) => winning(Math.max(0, outputs.indexOf('"challenger"')));

  it.each([1, 8])(
    'gets each pair in the order of its seed, in batches of %d, and no output is kept',
    async (batch) => {
      const { own, job, sheet } = await run(judging(forChallenger), { config: PAIRWISE, batch });

      expect(own).toEqual(
        job.seeds.map((seed, row) => ({
          status: 'ok',
          metrics: { preference: 1 },
          judged: [{ row, place: placeOf(seed, 0), winner: placeOf(seed, 0) }],
        })),
      );
      expect(new Set(own.map(({ judged }) => judged[0].place)).size).toBe(2);
      expect(sheet.encode()).not.toContain('challenger');
    },
  );

  it('is asked again after a crash, about the same outputs', async () => {
    let crashes = 2;
    const { own, batches } = await run(
      judging((call) => (call.id === 0 && crashes-- > 0 ? faultOf('crashed') : forChallenger(call))),
      {
        config: PAIRWISE,
        cases: 1,
      },
    );

    expect(own).toEqual([{ status: 'ok', metrics: { preference: 1 }, judged: expect.anything() }]);
    expect(batches.flat().filter(({ id, outputs }) => id === 0 && !outputs)).toHaveLength(2);
  });

  it('is not needed where a side fails', async () => {
    const fails = ({ who, id }) => id === 2 || id === TRIAL_SIDES.indexOf(who);
    const { rows } = await run(
      judging(() => faultOf('broken'), fails),
      { config: PAIRWISE, cases: 3 },
    );

    expect(
      rows.map(({ sides }) => sides.challenger.metrics.preference - sides.champion.metrics.preference),
    ).toEqual([1, -1, 0]);
  });

  it('compares each side of a sweep with the champion, which need not be among them', async () => {
    const { sheet } = await run(judging(forChallenger), {
      config: PAIRWISE,
      split: 'practice',
      contender: undefined,
      strategies: [challenger],
      cases: 3,
    });

    expect([0, 1, 2].map((cell) => sheet.score(cell, 0))).toEqual([1, 1, 1]);
    expect(sheet.size).toBe(3);
  });
});
