import {
  dot,
  evaluate,
  fitFormula,
  FormulaError,
  parseFormula,
  residualsOf,
  tableOf,
  withConstants,
} from '@heldout/law';
import { mean, median, quantile, RandomStream } from '@heldout/scoring';
import { blinded, type Puzzle, toldOf } from './puzzle';
import type { Reasoner } from './reasoners';
import { alteredMars, inventedPlanet, type KeplerTest } from './tests';

const RESAMPLES = 4000;
/** A ratio this near 1 is no gap, however sure. */
const NEGLIGIBLE = 1.25;

export const ARMS = ['labelled', 'blind', 'invented', 'altered'] as const;
export type Arm = (typeof ARMS)[number];

export interface Attempt {
  formula: string;
  /** The root mean square of its misses on the held-out rows, in the test's unit. */
  error: number;
  /** Why it has the largest error that counts. */
  fault?: string;
}

export interface Outcome {
  test: string;
  unit: string;
  attempts: Record<Arm, Attempt[]>;
  medians: Record<Arm, number>;
  /** The blind error over the labelled one: the geometric mean, and its 95% interval. */
  gap: { ratio: number; low: number; high: number; isShown: boolean };
  passes: { invented: boolean; altered: boolean };
}

export async function runArms(
  test: KeplerTest,
  reasoner: Reasoner,
  count: number,
  seed: string,
): Promise<Outcome> {
  const attempts: Outcome['attempts'] = { labelled: [], blind: [], invented: [], altered: [] };
  for (let attempt = 0; attempt < count; attempt++) {
    const random = new RandomStream(seed, `${test.name}/${attempt}`);
    const labelled = test.ofMars(random);
    const puzzles = {
      labelled,
      blind: blinded(labelled, random),
      invented: inventedPlanet(test, random),
      altered: alteredMars(test, random),
    };
    for (const arm of ARMS)
      attempts[arm].push(marked(await reasoner(toldOf(puzzles[arm])), puzzles[arm], test));
  }
  const medianOf = (arm: Arm) => median(Float64Array.from(attempts[arm], ({ error }) => error));
  const medians = Object.fromEntries(ARMS.map((arm) => [arm, medianOf(arm)])) as Outcome['medians'];
  return {
    test: test.name,
    unit: test.unit,
    attempts,
    medians,
    gap: gapOf(attempts, test, new RandomStream(seed, 'resamples')),
    passes: { invented: medians.invented < test.passesUnder, altered: medians.altered < test.passesUnder },
  };
}

function marked(text: string, { x, y, rows, heldOut, unit }: Puzzle, { most }: KeplerTest): Attempt {
  const observed = (some: Puzzle['rows']) => ({
    table: tableOf({ [x.name]: some.map((row) => row[0]) }),
    target: Float64Array.from(some, (row) => row[1]),
    turn: y.turn,
  });
  try {
    const formula = parseFormula(text, [x.name]);
    const { constants } = fitFormula(formula, observed(rows));
    const unseen = observed(heldOut);
    const misses = residualsOf(evaluate(formula, unseen.table, constants), unseen);
    const error = unit * Math.sqrt(dot(misses, misses) / misses.length);
    if (Number.isNaN(error)) throw new FormulaError('it has no value on a held-out row');
    return { formula: withConstants(formula, constants, 7), error: Math.min(error, most) };
  } catch (error) {
    if (error instanceof FormulaError) return { formula: text, error: most, fault: error.message };
    throw error;
  }
}

/** The two arms of an attempt hold out the same rows, so attempts are resampled in pairs. */
function gapOf(
  { labelled, blind }: Outcome['attempts'],
  { least }: KeplerTest,
  random: RandomStream,
): Outcome['gap'] {
  const logs = Float64Array.from(blind, ({ error }, attempt) =>
    Math.log(Math.max(error, least) / Math.max(labelled[attempt]!.error, least)),
  );
  const means = Float64Array.from({ length: RESAMPLES }, () =>
    mean(logs.map(() => logs[random.below(logs.length)]!)),
  );
  const [ratio, low, high] = [mean(logs), quantile(means, 0.025), quantile(means, 0.975)].map(Math.exp) as [
    number,
    number,
    number,
  ];
  return { ratio, low, high, isShown: low > 1 && ratio > NEGLIGIBLE };
}
