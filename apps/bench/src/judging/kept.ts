import { setTimeout as sleep } from 'node:timers/promises';
import type { Receipt, RegistrationBody } from '@heldout/contracts';
import { refereeFor } from '@heldout/decision';
import { RandomStream, shuffledPositions } from '@heldout/scoring';
import { eachOf, type Stage } from './stage';

const CASES = 300;
const PROPOSALS = 100;
const CALL_MS = 30;
const DRIFT = 0.03;
/** The mixed lot of `bench reuse`: each true gain, and how many edits have it. */
const LOT: [gain: number, edits: number][] = [
  [-0.02, 45],
  [0, 40],
  [0.01, 8],
  [0.03, 4],
  [0.05, 2],
  [0.1, 1],
];
const ONE_TRIAL = { errorControl: 'per-trial', giveUp: false } as const;

const inRandomOrder = <T>(items: T[], random: RandomStream) =>
  [...shuffledPositions(String(random.uniform()), items.length, items.length)].map((at) => items[at]!);

/** Turns exactly `wins` wrong cases right, and `losses` right ones wrong. */
function changed(scores: number[], wins: number, losses: number, random: RandomStream): number[] {
  const some = (score: number, count: number) =>
    inRandomOrder(
      [...scores.keys()].filter((id) => scores[id] === score),
      random,
    ).slice(0, count);
  const turned = new Set([...some(0, wins), ...some(1, losses)]);
  return scores.map((score, id) => (turned.has(id) ? 1 - score : score));
}

/** An edit changes about a fifth of its parent's results. */
function edited(scores: number[], gain: number, random: RandomStream): number[] {
  const losses = Math.round((CASES * (0.2 - gain)) / 2);
  return changed(scores, losses + Math.round(CASES * gain), losses, random);
}

const passing = (share: number) => Array.from({ length: CASES }, (_, id) => Number(id < share * CASES));

/** Whether the rule promotes on these scores, in the order of that trial. */
async function wouldPromote(
  { client }: Stage,
  { id, details }: Receipt,
  champion: number[],
  challenger: number[],
): Promise<boolean> {
  const plan = (await client.registration(id)).body as RegistrationBody;
  const referee = refereeFor(plan.rule);
  const count = referee.start(plan);
  const result = (correct: number) => ({ status: 'ok', metrics: { correct } });
  for (const at of shuffledPositions(details!.seed, CASES, CASES))
    if (!count.outcome)
      referee.add(plan, count, {
        case: count.cases,
        slice: null,
        sides: { champion: result(champion[at]!), challenger: result(challenger[at]!) },
      });
  return count.outcome?.verdict === 'promoted';
}

export interface Lot {
  calls: number;
  cases: number;
  promotions: number;
}

export async function runLot(stage: Stage, evaluator: string): Promise<Lot> {
  const random = new RandomStream('judging', 'lot');
  const scores = [passing(0.35)];
  const lot = { calls: 0, cases: 0, promotions: 0 };
  const arena = `lot-${evaluator}`;
  await stage.open(
    arena,
    { config: { evaluator }, cases: CASES, policy: { maxDailyTrials: PROPOSALS } },
    async ({ strategy, case: row }) => {
      lot.calls++;
      await sleep(CALL_MS);
      return { metrics: { correct: scores[strategy.params.who]![row.id] } };
    },
  );
  let champion = 0;
  for (const gain of inRandomOrder(
    LOT.flatMap(([each, edits]) => Array<number>(edits).fill(each)),
    random,
  )) {
    const who = scores.push(edited(scores[champion]!, gain, random)) - 1;
    const { body, details } = await stage.judge(arena, who);
    lot.cases += details!.cases;
    if (body.verdict !== 'promoted') continue;
    champion = who;
    lot.promotions++;
  }
  return lot;
}

export interface Shares {
  promoted: number;
  /** By the rule alone, in the same order of cases: on the champion's true scores, and on those that were kept. */
  onTrueScores: number;
  onKeptScores: number;
}

/** In each arena a first trial fills the store, the grader then drifts or not, and one challenger is judged. */
export async function runAfterFilling(
  stage: Stage,
  arenas: number,
  gain: number,
  drifts: boolean,
): Promise<Shares> {
  const outcomes = await eachOf(arenas, async (index) => {
    const arena = `${drifts ? 'drift' : 'steady'}-${index}`;
    const random = new RandomStream('judging', arena);
    const kept = passing(0.5);
    let scores = [kept, kept];
    await stage.open(
      arena,
      { config: { evaluator: 'kept' }, cases: CASES, policy: ONE_TRIAL },
      ({ strategy, case: row }) => ({
        metrics: { correct: scores[strategy.params.who]![row.id] },
      }),
    );
    await stage.judge(arena, 1);
    const champion = drifts ? changed(kept, DRIFT * CASES, 0, random) : kept;
    const challenger = edited(champion, gain, random);
    scores = [champion, champion, challenger];
    const receipt = await stage.judge(arena, 2);
    return {
      promoted: receipt.body.verdict === 'promoted',
      onTrueScores: await wouldPromote(stage, receipt, champion, challenger),
      onKeptScores: await wouldPromote(stage, receipt, kept, challenger),
    };
  });
  const share = (field: keyof Shares) => outcomes.filter((outcome) => outcome[field]).length / arenas;
  return {
    promoted: share('promoted'),
    onTrueScores: share('onTrueScores'),
    onKeptScores: share('onKeptScores'),
  };
}
