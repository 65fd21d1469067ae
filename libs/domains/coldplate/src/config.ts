import { z } from 'zod';

export const ColdplateConfig = z.strictObject({
  model: z
    .enum(['conduction', 'published'])
    .default('conduction')
    .describe('`conduction` solves for the temperature of the base. `published` is the closed-form model.'),
  grid: z
    .int()
    .min(8)
    .max(128)
    .default(48)
    .describe('Cells along each side of the base, under `conduction`.'),
  chip_mm: z
    .number()
    .min(2)
    .max(100)
    .default(20)
    .describe('The side of the square chip under the middle of the base, under `conduction`.'),
});
export type ColdplateConfig = z.infer<typeof ColdplateConfig>;
