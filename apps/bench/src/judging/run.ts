import { DEFAULT_POLICY } from '@heldout/contracts';
import { RandomStream } from '@heldout/scoring';
import { count, percent } from '@heldout/wording';
import { runAfterFilling, runLot } from './kept';
import { eachOf, type Stage, withStage } from './stage';

const { alpha: ALPHA } = DEFAULT_POLICY;
const MOST_CALLS = 0.57;
const FIRST_WINS = 0.7;
const LATENCY_ARENAS = 20;

export interface JudgingBenchOptions {
  trials: number;
  only?: string[];
}

interface Part {
  ok: boolean;
  lines: string[];
}

export interface JudgingBenchReport {
  ok: boolean;
  parts: Record<string, Part>;
}

const tenths = (share: number) => `${(100 * share).toFixed(1)}%`;
/** Chance may add two standard errors. */
const isWithinAlpha = (share: number, trials: number) => share <= ALPHA + 2 * Math.sqrt(ALPHA / trials);

const PARTS: Record<string, (stage: Stage, trials: number) => Promise<Part>> = {
  async batch(stage) {
    const secondsBy = async (evaluator: string) => {
      await stage.open(evaluator, {
        config: { evaluator },
        cases: 256,
        policy: { rule: 'fixed', maxCases: 256 },
      });
      const start = performance.now();
      await stage.judge(evaluator, 1);
      return (performance.now() - start) / 1000;
    };
    const alone = await secondsBy('slow');
    const batched = await secondsBy('batched');
    return {
      ok: alone / batched >= 20,
      lines: [
        `A trial of 256 cases, by a grader that takes 2 s to start: ${alone.toFixed(1)} s, and ${batched.toFixed(1)} s with batch: 64. That is ${(alone / batched).toFixed(1)} times quicker (target: 20).`,
      ],
    };
  },

  async kept(stage, trials) {
    const [plain, kept] = await Promise.all([runLot(stage, 'plain'), runLot(stage, 'kept')]);
    // Trials differ in length by chance, since each has its own order of cases.
    const share = kept.calls / kept.cases / (plain.calls / plain.cases);
    const power = await runAfterFilling(stage, trials, 0.05, false);
    return {
      ok: share <= MOST_CALLS && power.promoted === power.onTrueScores,
      lines: [
        ...Object.entries({ Without: plain, With: kept }).map(
          ([which, { calls, cases, promotions }]) =>
            `${which} kept scores, 100 proposals took ${count(calls)} calls for ${count(cases)} counted cases, and ${promotions} won.`,
        ),
        `For each counted case, that is ${tenths(share)} of the calls (target: at most ${percent(MOST_CALLS)}).`,
        `A gain of 0.05 was promoted in ${tenths(power.promoted)} of ${trials} trials, and would be in ${tenths(power.onTrueScores)} with no score kept.`,
      ],
    };
  },

  async drift(stage, trials) {
    const { promoted, onKeptScores } = await runAfterFilling(stage, trials, 0, true);
    return {
      ok: isWithinAlpha(promoted, trials),
      lines: [
        `After a drift of 0.03, a useless challenger was promoted in ${tenths(promoted)} of ${trials} trials (target: ${percent(ALPHA)}). Trusting the kept scores would give ${tenths(onKeptScores)}.`,
      ],
    };
  },

  async judge(stage, trials) {
    const promotedShare = async (name: string, arenas: number, seesTruth: number) => {
      const verdicts = await eachOf(arenas, async (index) => {
        const arena = `${name}-${index}`;
        const random = new RandomStream('judging', arena);
        const policy = { errorControl: 'per-trial', margin: 0, maxCases: 300 } as const;
        await stage.open(arena, { config: { evaluator: 'judge' }, policy }, ({ outputs }) => ({
          winner:
            random.uniform() < seesTruth
              ? outputs.findIndex(({ who }) => who === 1)
              : Number(random.uniform() >= FIRST_WINS),
        }));
        return (await stage.judge(arena, 1)).body.verdict;
      });
      return verdicts.filter((verdict) => verdict === 'promoted').length / arenas;
    };
    const useless = await promotedShare('useless', trials, 0);
    const better = await promotedShare('better', Math.ceil(trials / 4), 0.2);
    return {
      ok: isWithinAlpha(useless, trials),
      lines: [
        `A judge that takes the first of a pair ${percent(FIRST_WINS)} of the time promoted an equal challenger in ${tenths(useless)} of ${trials} trials (target: ${percent(ALPHA)}), and one that wins 60% of pairs in ${tenths(better)}.`,
      ],
    };
  },

  async latency(stage) {
    const receipts = await eachOf(LATENCY_ARENAS, async (index) => {
      const arena = `latency-${index}`;
      const random = new RandomStream('judging', arena);
      const normal = () => random.fillNormals(new Float64Array(1))[0]!;
      const usual = Array.from({ length: 1100 }, () => 800 * Math.exp(0.5 * normal()));
      const config = { evaluator: 'plain', metrics: [{ name: 'ms', direction: 'min' }] };
      await stage.open(arena, { config, cases: 1000, practiceCases: 100 }, ({ strategy, case: row }) => ({
        metrics: { ms: (usual[row.id]! * Math.exp(0.3 * normal())) / (1 + strategy.params.who) },
      }));
      return stage.judge(arena, 1);
    });
    const quick = receipts.filter(
      ({ body, details }) => body.verdict === 'promoted' && details!.cases <= 100,
    ).length;
    return {
      ok: quick === LATENCY_ARENAS,
      lines: [
        `With no bounds given, halved latency was promoted within 100 cases in ${quick} of ${LATENCY_ARENAS} arenas.`,
      ],
    };
  },
};

export function runJudgingBench({
  trials,
  only = Object.keys(PARTS),
}: JudgingBenchOptions): Promise<JudgingBenchReport> {
  return withStage(async (stage) => {
    const parts: Record<string, Part> = {};
    for (const name of only) parts[name] = await PARTS[name]!(stage, trials);
    return { ok: Object.values(parts).every(({ ok }) => ok), parts };
  });
}

export function formatJudgingBench({ ok, parts }: JudgingBenchReport): string {
  return [
    ...Object.values(parts).flatMap(({ lines }) => lines),
    ok ? 'Every target is met.' : 'A target is missed.',
  ].join('\n');
}
