import { z } from 'zod';
import { FEATURES } from './rows';

export const ShiftConfig = z.strictObject({
  question: z
    .string()
    .regex(/^q(0[1-9]|[1-5]\d|60)$/, 'must be one of q01 to q60')
    .default('q01')
    .describe('Which hidden world the rows come from: q01 to q60.'),
  shifted: z.boolean().default(true).describe('False is a defect: deployment is drawn as training is.'),
  environments: z
    .int()
    .min(1)
    .max(2)
    .default(2)
    .describe('1 is a defect: a model is scored on its training rows.'),
  leak: z.boolean().default(false).describe('True is a defect: the label leaks into five features.'),
});
export type ShiftConfig = z.infer<typeof ShiftConfig>;

export const Knobs = z.strictObject({
  drop: z
    .enum(['none', 'shifted', 'random'])
    .default('none')
    .describe('Which features to drop. `shifted` are those whose means move most in deployment.'),
  count: z
    .int()
    .min(1)
    .max(FEATURES - 1)
    .default(3)
    .describe('How many to drop.'),
  model: z.enum(['logistic', 'majority']).default('logistic').describe('What is fitted to the rest.'),
});
export type Knobs = z.infer<typeof Knobs>;

export const ShiftStrategy = z.strictObject({ params: Knobs, files: z.strictObject({}) });
