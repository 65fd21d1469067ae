import type { Metric, Scores } from '@heldout/contracts';
import { mean } from '@heldout/scoring';
import type { Marked } from '../explore/schemas';
import { evaluate } from '../formula/evaluate';
import { withConstants } from '../formula/fit';
import type { Formula } from '../formula/tree';
import { FUNCTIONS } from '../numeric/columns';
import { BUDGET, type Lab } from './lab';
import { type Mechanism, TESTS_INSIDE } from './world';

/** What the whole of each budget costs. */
export const COSTS = { rows: 0.2, work: 0.3 } as const;
/** A prediction earns nothing at a miss of 100%, and a third for each right digit up to this many. */
const DIGITS = 3;
const EXACT_WITHIN = 1e-6;
const WORST = -0.6;

export const METRICS: Metric[] = [
  { name: 'score', direction: 'max', min: WORST, max: 1 },
  { name: 'accuracy', direction: 'max', min: 0, max: 1 },
  { name: 'structure', direction: 'max', min: 0, max: 1 },
  { name: 'exact', direction: 'max', min: 0, max: 1 },
  { name: 'rows', direction: 'min', min: 0, max: BUDGET.rows },
];

/** By output. One that is left out earns nothing. */
export type Answers = ReadonlyMap<string, Formula>;

export function answersOf(lab: Lab, formulas: Record<string, string>): Answers {
  return new Map(
    Object.entries(formulas).map(([output, text]) => {
      lab.assertAmong(lab.world.outputs, output, 'formulas');
      return [output, lab.formulaFor(output, text, `formulas.${output}`)];
    }),
  );
}

export function score(lab: Lab, answers: Answers): { metrics: Scores; marked: Marked[] } {
  const marked = lab.world.mechanisms.map((mechanism) =>
    mark(lab, mechanism, answers.get(mechanism.variable)),
  );
  const meanOf = (read: (each: Marked) => number | boolean) =>
    mean(Float64Array.from(marked, (each) => Number(read(each))));
  const accuracy = meanOf((each) => each.accuracy);
  const cost = (COSTS.rows * lab.rows) / BUDGET.rows + (COSTS.work * lab.work) / BUDGET.work;
  const metrics = {
    score: Math.max(WORST, accuracy - cost),
    accuracy,
    structure: meanOf((each) => each.hasStructure),
    exact: meanOf((each) => each.isExact),
    rows: lab.rows,
  };
  return { metrics, marked };
}

function mark(lab: Lab, { variable, law, truth }: Mechanism, formula: Formula | undefined): Marked {
  const constants = formula?.constants.length ? lab.fit(variable, formula).constants : [];
  const predicted = formula ? evaluate(formula, lab.world.tests, constants) : truth.map(() => NaN);
  const misses = truth.map((value, test) => Math.abs(predicted[test]! / value - 1));
  const logs = misses.map((miss) => (miss < 1 ? Math.max(miss, 1e-9) : 1));
  FUNCTIONS.log(logs);
  return {
    variable,
    law: law.text,
    formula: formula ? withConstants(formula, constants, 6) : null,
    accuracy: mean(logs.map((log) => Math.min(1, 0 - log / Math.LN10 / DIGITS))),
    hasStructure: formula?.variables.join() === law.variables.join(),
    isExact: misses.every((miss) => miss < EXACT_WITHIN),
    tests: Array.from(truth, (value, test) => ({
      truth: value,
      predicted: Number.isFinite(predicted[test]) ? predicted[test]! + 0 : null,
      isOutside: test >= TESTS_INSIDE,
    })),
  };
}
