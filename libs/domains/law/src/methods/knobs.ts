import { z } from 'zod';
import { BUDGET } from '../world/lab';

const share = (least: number, usual: number, description: string) =>
  z.number().min(least).max(1).default(usual).describe(description);

export const SearchKnobs = z.strictObject({
  steps: z
    .int()
    .min(0)
    .max(1000)
    .default(4)
    .describe('Changes of formula that the search tries for each output.'),
  price: z.number().min(0.05).max(20).default(0.5).describe("Of a formula's length, against its misses."),
  robust: z
    .boolean()
    .default(false)
    .describe('Learn the noise as it goes, and take a few wild readings for faults.'),
  groups: z.boolean().default(false).describe('Try quotients, and powers or functions of whole sums.'),
  functions: z.boolean().default(false).describe('Try exp, log, tanh and asin.'),
  waves: z.boolean().default(false).describe('Look for sines in the residuals.'),
});
export type SearchKnobs = z.infer<typeof SearchKnobs>;

export const Knobs = z.strictObject({
  rows: z.int().min(8).max(BUDGET.rows).default(24).describe('Rows of experiments.'),
  spread: share(0.05, 0.4, 'The share of the allowed range that they cover.'),
  ends: share(0, 0, 'The share of levels that lie at an end of that.'),
  hold: share(0, 0, 'The share of rows on which all outputs but one are held too.'),
  ...SearchKnobs.shape,
});
export type Knobs = z.infer<typeof Knobs>;
