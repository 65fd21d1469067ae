import { RandomStream } from '@heldout/scoring';
import { evaluate, type Table } from '../formula/evaluate';
import { parseFormula } from '../formula/parse';
import type { Formula } from '../formula/tree';
import { type Column, FUNCTIONS } from '../numeric/columns';
import { drawLaw } from './laws';
import { type Slice, sliceOf } from './noise';

/** Where an experiment may set a variable. */
export const RANGE = { low: 0.5, high: 2 } as const;
export const TESTS = 48;
/** The first tests lie within the range. The others set each variable beyond it, by up to a factor of 2. */
export const TESTS_INSIDE = 12;

export interface Mechanism {
  variable: string;
  law: Formula;
  /** On each of the world's tests. */
  truth: Column;
}

export interface World {
  seed: string;
  slice: Slice;
  /** These three are in an order that says nothing. */
  variables: string[];
  inputs: string[];
  outputs: string[];
  /** Each after those that it depends on. */
  mechanisms: Mechanism[];
  /** Interventions that hold every variable but the one that is predicted. */
  tests: Table;
}

export function drawWorld(seed: string): World {
  const random = new RandomStream(seed, 'law/world');
  const outputCount = 1 + random.below(3);
  const activeCount = 1 + random.below(3);
  const idleCount = 1 + random.below(2);
  const variables = Array.from(
    { length: outputCount + activeCount + idleCount },
    (_, index) => `X${index + 1}`,
  );
  const roles = random.shuffled(variables);
  const outputs = roles.slice(0, outputCount);
  const active = roles.slice(outputCount, outputCount + activeCount);
  const tests = { rows: TESTS, columns: new Map(variables.map((name) => [name, drawTests(random)])) };

  const mechanisms = outputs.map((variable, order) => {
    const linked = order === 0 ? [] : [outputs[random.below(order)]!];
    const own = random.shuffled(active).slice(0, order === 0 ? 1 + random.below(3) : random.below(3));
    const law = parseFormula(drawLaw(random.shuffled([...linked, ...own]), random), variables);
    return { variable, law, truth: evaluate(law, tests) };
  });
  return {
    seed,
    slice: sliceOf(seed),
    variables,
    inputs: variables.filter((name) => !outputs.includes(name)),
    outputs: variables.filter((name) => outputs.includes(name)),
    mechanisms,
    tests,
  };
}

function drawTests(random: RandomStream): Column {
  const doublings = (test: number) =>
    test < TESTS_INSIDE ? random.uniform(-1, 1) : random.pick([-1, 1]) * random.uniform(1, 2);
  return levelsAt(Float64Array.from({ length: TESTS }, (_, test) => doublings(test)));
}

/** From -1 for the low end of the range to 1 for the high end, evenly in the logarithm. */
export function levelsAt(positions: Column): Column {
  const levels = positions.map((position) => position * Math.LN2);
  FUNCTIONS.exp(levels);
  return levels;
}
