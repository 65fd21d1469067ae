import type { WorldKind } from '@heldout/scoring';
import { z } from 'zod';
import { Experiment, Fit, LawState, LawTruth, LawView, NewExperiment, NewFit, NewFormulas } from './schemas';

export const hiddenLaws: WorldKind = {
  name: 'hidden-laws',
  goal: 'find the formula that each of its outputs follows',
  steps: [
    {
      name: 'experiment',
      route: 'experiments',
      summary: 'Set variables, and read the rest',
      tool: 'run_experiment',
      toolDescription:
        'In a world of hidden laws: set variables row by row, and read the rest. Each row costs score.',
      body: NewExperiment,
      reply: Experiment,
    },
    {
      name: 'fit',
      route: 'fits',
      summary: 'Fit a formula, and see its residuals',
      tool: 'fit_formula',
      toolDescription:
        "In a world of hidden laws: fit a formula's constants to your rows, and see its residuals. It is free.",
      body: NewFit,
      reply: Fit,
    },
  ],
  model: {
    tool: 'hand_in_formulas',
    toolDescription:
      'End a discovery of hidden laws. The formulas are scored far outside your rows, and the laws are shown.',
    body: NewFormulas,
  },
  state: LawState,
  viewQuery: z.strictObject({}),
  view: LawView,
  truth: LawTruth,
  hypothesisColumns: ['variable', 'formula', 'law', 'accuracy'],
};
