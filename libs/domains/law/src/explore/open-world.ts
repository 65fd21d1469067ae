import { programIn } from '@heldout/code-strategy';
import { GateError } from '@heldout/contracts';
import type { PracticeWorld, WorldExample } from '@heldout/scoring';
import { withConstants } from '../formula/fit';
import { LANGUAGE, TASK } from '../methods/guide';
import { runKnobs } from '../methods/run-side';
import { dot } from '../numeric/columns';
import { BUDGET, Lab, Refusal } from '../world/lab';
import { answersOf, score } from '../world/score';
import { drawWorld, RANGE, type World } from '../world/world';
import type { LawTruth, NewFormulas, Step } from './schemas';

const MOST_STEPS = 100;

const orNull = (value: number) => (Number.isFinite(value) ? value : null);

export function openWorld(seed: string): PracticeWorld<Step, NewFormulas> {
  const world = drawWorld(seed);
  const view = { inputs: world.inputs, outputs: world.outputs, range: RANGE };
  const after = (steps: readonly Step[]) => {
    const lab = new Lab(world);
    for (const step of steps) if (step.kind === 'experiment') lab.run(step.settings);
    return lab;
  };
  const scored = (steps: readonly Step[], { formulas }: NewFormulas) => {
    const lab = after(steps);
    return score(lab, answersOf(lab, formulas));
  };

  return {
    checkStep: (step, earlier) =>
      refusing(() => {
        if (earlier.length >= MOST_STEPS)
          throw new Refusal('kind', `A discovery has ${MOST_STEPS} steps. Hand in your formulas.`, true);
        if (step.kind === 'experiment') after(earlier).check(step.settings);
        else after(earlier).formulaFor(step.target, step.formula);
      }),

    answer(step, earlier) {
      const lab = after(earlier);
      if (step.kind === 'fit') return fitIn(lab, step.target, step.formula);
      const readings = Object.entries(lab.run(step.settings)).map(
        ([name, column]) => [name, [...column]] as const,
      );
      return { readings: Object.fromEntries(readings), rowsLeft: BUDGET.rows - lab.rows };
    },

    checkModel: ({ formulas }, steps) => refusing(() => void answersOf(after(steps), formulas)),

    state(steps, model) {
      const result = model && scored(steps, model);
      return {
        ...view,
        task: TASK,
        language: LANGUAGE,
        rowsLeft: BUDGET.rows - after(steps).rows,
        stepsLeft: MOST_STEPS - steps.length,
        result: result && { metrics: result.metrics, mechanisms: result.marked, truth: truthOf(world) },
      };
    },

    hypothesisRows: (steps, model) =>
      scored(steps, model).marked.map(({ variable, formula, law, accuracy }) => [
        variable,
        formula,
        law,
        accuracy,
      ]),
    examples: () => examplesIn(world),
    view: () => view,
    truth: () => truthOf(world),

    demonstrate(strategy) {
      if (!programIn(strategy)) return runKnobs(strategy, seed);
      throw new GateError('WRONG_STATE', 'The champion is code, which only workers run.', {
        hint: 'A sweep of one case, with this seed and traces, runs it on this world.',
      });
    },
  };
}

function fitIn(lab: Lab, target: string, text: string) {
  const formula = lab.formulaFor(target, text);
  const { constants, residuals } = lab.fit(target, formula);
  return {
    formula: withConstants(formula, constants, 10),
    error: orNull(Math.sqrt(dot(residuals, residuals) / residuals.length)),
    rows: lab.rowsFor(target),
    residuals: Array.from(residuals, orNull),
  };
}

const truthOf = ({ slice, inputs, mechanisms }: World): LawTruth => ({
  slice,
  laws: Object.fromEntries(mechanisms.map(({ variable, law }) => [variable, law.text])),
  idle: inputs.filter((name) => !mechanisms.some(({ law }) => law.variables.includes(name))),
});

function refusing(check: () => void): void {
  try {
    check();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { isOverBudget, message, field } = error;
    throw new GateError(isOverBudget ? 'OUT_OF_BUDGET' : 'INVALID_FIELD', message, {
      field,
      hint: "The discovery's `task` and `language` give the rules.",
    });
  }
}

function examplesIn({ inputs: [input = ''], outputs: [target = ''] }: World): WorldExample[] {
  const formula = `c1*${input}^c2`;
  return [
    {
      purpose: 'Set an input, and read the rest.',
      route: 'experiments',
      body: { settings: [0.5, 1, 2].map((level) => ({ [input]: level })) },
    },
    { purpose: 'Fit a formula, and see its residuals.', route: 'fits', body: { target, formula } },
    {
      purpose: 'Hand in formulas, and see the laws.',
      route: 'model',
      body: { formulas: { [target]: formula } },
    },
  ];
}
