import { evidenceOf, TRIAL_SIDES } from '@heldout/scoring';
import { ExternalConfig } from './config';
import { evaluateShard } from './score-shard';

const config = ExternalConfig.parse({
  evaluator: 'grader',
  metrics: [{ name: 'score', direction: 'max', min: 0, max: 1 }],
});
const [champion, challenger, probe] = [...TRIAL_SIDES, 'probe'].map((who) => ({
  params: { who },
  files: {},
}));
const JOB = {
  ...{ config, split: 'trial', strategies: [champion, challenger], contender: 1 },
  ...{ firstCase: 0, seeds: ['01'], probe: { strategy: probe, seed: '02' } },
};

let turns;
beforeEach(() => void (turns = 0));

/** `script` gives each side's answers in turn, and its last for ever after. */
async function attempt(script, partial, secret = false) {
  const [calls, saved] = [[], []];
  const line = {
    elapsedMs: () => 0,
    batch: 1,
    takeTurns: async (more) => (turns += more) - more,
    clear: async () => undefined,
    save: async (sheet) => void saved.push(sheet),
    async call([
      {
        call: {
          strategy: { params },
        },
      },
    ]) {
      const answers = script[params.who] ?? [1];
      const answer = answers[calls.filter((who) => who === params.who).length] ?? answers.at(-1);
      calls.push(params.who);
      return [
        typeof answer === 'number'
          ? { kind: 'scored', metrics: { score: answer }, log: '' }
          : { kind: answer, summary: answer, why: answer, log: '' },
      ];
    },
  };
  const { sheet, fault } = await evaluateShard({ ...JOB, partial, secret }, line);
  const sides = sheet.firstEmpty() === sheet.size ? evidenceOf(sheet, 0, TRIAL_SIDES)[0].sides : undefined;
  return { sides, fault, calls, saved, partial: sheet.encode() };
}

it.each(['crashed', 'timeout'])('makes a tie of a case on which the champion has always %s', async (kind) => {
  const { sides, calls } = await attempt({ champion: [kind], challenger: [0.7] });

  expect(sides.champion).toEqual({ status: 'unanswered', metrics: { score: 0.7 } });
  expect(calls).toEqual([...Array(4).fill('champion'), 'probe', 'champion', 'challenger']);
});

it('scores the champion worst where the grader says that it failed', async () => {
  const { sides } = await attempt({ champion: ['failed'] });

  expect(sides.champion).toEqual({ status: 'failed', metrics: { score: 0 } });
});

it('scores a challenger worst that always crashes, but only while the evaluator is up', async () => {
  const down = await attempt({ challenger: ['crashed'], probe: ['crashed'] });
  const up = await attempt({ challenger: ['crashed'] }, down.partial);

  expect([down.sides, down.fault.final]).toEqual([undefined, false]);
  expect(up.sides.challenger).toEqual({ status: 'crashed', metrics: { score: 0 } });
  expect(up.calls).toEqual(['probe', 'challenger']);
});

it.each([
  [['outage'], { outage: 1 }],
  [['broken'], { outage: 1 }],
  [[7], { 'invalid-score': 1 }],
  [['crashed', 'unreached'], { lost: 1 }],
  [['unreached'], undefined],
])(
  'remembers the answers %j in a later attempt, and keeps the score that it has',
  async (answers, reruns) => {
    const first = await attempt({ champion: [0.4], challenger: answers });
    const { sides, calls } = await attempt({}, first.partial);

    expect([sides.champion.metrics.score, sides.challenger.reruns, calls]).toEqual([
      0.4,
      reruns,
      ['challenger'],
    ]);
  },
);

it("fails no hidden trial for the challenger's score out of range, which would tell its proposer", async () => {
  const [own, champions] = [
    await attempt({ challenger: [7] }, undefined, true),
    await attempt({ champion: [7] }, undefined, true),
  ];

  expect([own.fault, own.sides.challenger]).toEqual([
    undefined,
    { status: 'invalid-score', metrics: { score: 0 } },
  ]);
  expect(champions.fault.final).toBe(true);
});

it("saves the champion's score, and notes the challenger's call, before it makes that call", async () => {
  const whole = await attempt({ champion: [0.4] });
  const { sides, calls } = await attempt({}, whole.saved.at(-1));

  expect(whole.sides.challenger.reruns).toBeUndefined();
  expect([sides.champion.metrics.score, sides.challenger.reruns, calls]).toEqual([
    0.4,
    { lost: 1 },
    ['challenger'],
  ]);
});

it('notes when the first call began, however much later it is answered', async () => {
  turns = 40;
  const first = await attempt({ challenger: ['outage'] });
  turns = 900;
  const { sides } = await attempt({}, first.partial);

  expect([sides.champion.turns, sides.challenger.turns]).toEqual([undefined, { outage: [20] }]);
});
