import { z } from 'zod';

export const FormulaText = z.string().min(1).max(4000);

export const Settings = z
  .array(z.record(z.string(), z.number()))
  .min(1)
  .max(400)
  .describe('A row for each. It gives the levels of the variables that it holds.');

export const NewExperiment = z.strictObject({ settings: Settings });
export const Experiment = z.object({
  readings: z.record(z.string(), z.array(z.number())).describe('Of every variable, on each row.'),
  rowsLeft: z.int(),
});

export const NewFit = z.strictObject({ target: z.string().describe('An output.'), formula: FormulaText });
export const Fit = z.object({
  formula: z.string().describe('With numbers for its constants.'),
  error: z
    .number()
    .nullable()
    .describe('The root mean square of the residuals. Null if it has no value on some row.'),
  rows: z
    .array(z.int())
    .describe('Those on which the target was not held, counted from 0 over all experiments.'),
  residuals: z
    .array(z.number().nullable())
    .describe('On each: predicted less read, as a share of the reading.'),
});

export const NewFormulas = z.strictObject({
  formulas: z.record(z.string(), FormulaText).describe('By output. Free constants are fitted to your rows.'),
});
export type NewFormulas = z.infer<typeof NewFormulas>;

export type Step =
  ({ kind: 'experiment' } & z.infer<typeof NewExperiment>) | ({ kind: 'fit' } & z.infer<typeof NewFit>);

export const Marked = z.object({
  variable: z.string(),
  law: z.string(),
  formula: z.string().nullable(),
  accuracy: z.number(),
  hasStructure: z.boolean().describe("The formula has just the law's variables."),
  isExact: z.boolean(),
  tests: z.array(z.object({ truth: z.number(), predicted: z.number().nullable(), isOutside: z.boolean() })),
});
export type Marked = z.infer<typeof Marked>;

export interface LawTrace {
  mechanisms: Marked[];
  work: number;
  log?: string;
}

export const LawView = z.object({
  inputs: z.array(z.string()),
  outputs: z.array(z.string()),
  range: z.object({ low: z.number(), high: z.number() }),
});

export const LawTruth = z.object({
  slice: z.string(),
  laws: z.record(z.string(), z.string()),
  idle: z.array(z.string()).describe('The inputs that do nothing.'),
});
export type LawTruth = z.infer<typeof LawTruth>;

export const LawState = LawView.extend({
  task: z.string(),
  language: z.string(),
  rowsLeft: z.int(),
  stepsLeft: z.int(),
  result: z
    .object({ metrics: z.record(z.string(), z.number()), mechanisms: z.array(Marked), truth: LawTruth })
    .nullable(),
});
