import { evaluatorIsKnown } from './support/api';
import { casesOf } from './support/external';
import { startFleet } from './support/services';
import { unreliableProject } from './support/unreliable';
import { until } from './support/until';

const home = unreliableProject();

let fleet, api, workers;

const startWorkers = async () => {
  workers = await Promise.all([1, 2].map(() => fleet.worker({ args: ['--config', home.config] })));
};

beforeAll(async () => {
  fleet = await startFleet({ env: { HELDOUT_JOB_LOCK_MS: '3000' } });
  ({ api } = await fleet.gate());
  await startWorkers();
  await evaluatorIsKnown(api);
});

const arenaOf = (evaluator, cases, champion) =>
  home.arena(api, {
    cases: casesOf(cases),
    config: { evaluator },
    policy: { rule: 'fixed', maxCases: cases },
    champion: { skill: 0.5, ...champion },
  });
const callsOf = (arena, who) => arena.noted('calls').filter(({ label }) => label === who);

it.each([
  ['url', { status: 429, headers: { 'Retry-After': '4' } }],
  ['url', { status: 500, headers: { 'Retry-After': '4' } }],
  ['command', { retry: 'slow down', retryAfter: 4 }],
])('leaves a %s alone, in every worker and arena, for as long as it asks', async (evaluator, fault) => {
  const [asking, other] = [
    await arenaOf(evaluator, 1, { faultyShare: 1, fault }),
    await arenaOf(evaluator, 8),
  ];
  const proposal = await asking.propose({ label: 'new', faultyShare: 0 });
  await until('it has asked', () =>
    workers.some(({ stderr }) => stderr.includes(proposal.id) && stderr.includes('"waitMs":4000')),
  );

  const ended = [await other.judge({ label: 'new' }), await asking.receiptOf(proposal)];

  const [asked, ...later] = [...asking.noted('calls'), ...other.noted('calls')];
  expect(ended.map(({ details }) => details.cases)).toEqual([8, 1]);
  expect(later).toHaveLength(2 + 16);
  // A busy machine only makes them later.
  expect(Math.min(...later.map(({ at }) => at)) - asked.at).toBeGreaterThanOrEqual(4000);
});

it.each([
  ['command', 60, { rerunsCount: true }, 1],
  ['url', 4, { rerunsCount: false }, 0],
])(
  'draws no score again when workers die with a %s in hand, and among %d cases judges the lost calls as %j',
  async (evaluator, cases, faults, score) => {
    const arena = await arenaOf(evaluator, cases);
    const release = arena.flag(`hold-${arena.name}-new`);
    const proposal = await arena.propose({ label: 'new', skill: 1 });
    await until('calls are in hand', () => callsOf(arena, 'new').length === 4);

    await Promise.all(workers.map((worker) => worker.kill('SIGKILL')));
    release();
    await startWorkers();
    const { details } = await arena.receiptOf(proposal);

    expect(callsOf(arena, 'champion')).toHaveLength(cases);
    expect(details).toMatchObject({
      means: { challenger: { correct: score } },
      faults: { ...faults, sides: { challenger: { reruns: { lost: 4 } } } },
    });
  },
);
