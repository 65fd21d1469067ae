import type { Strategy } from '@heldout/contracts';
import { z, type ZodType } from 'zod';
import type { ColdplateConfig } from './config';

const millimetres = (min: number, max: number, usual: number, description: string) =>
  z.number().min(min).max(max).default(usual).describe(description);

/** The bounds are wider than what is feasible. The defaults are the straight baseline. */
export const Design = z.strictObject({
  fin: z
    .enum(['straight', 'pin'])
    .default('straight')
    .describe('Straight fins along the flow, or square pins.'),
  material: z
    .preprocess((said) => (said === 'aluminum' ? 'aluminium' : said), z.enum(['copper', 'aluminium']))
    .prefault('copper')
    .describe('Of the base and the fins.'),
  length_mm: millimetres(5, 100, 40, 'The base, along the flow. Feasible up to 40.'),
  width_mm: millimetres(5, 100, 40, 'The base, across the flow. Feasible up to 40.'),
  base_mm: millimetres(0.5, 20, 3, 'The thickness of the base.'),
  height_mm: millimetres(
    1,
    50,
    10,
    'The height of a fin. Feasible up to 20, and up to 30 times its thickness.',
  ),
  thickness_mm: millimetres(
    0.05,
    10,
    0.8,
    'The thickness of a fin, or the side of a pin. Feasible from 0.3, with gaps of 0.3 or more.',
  ),
  count: z.int().min(2).max(200).default(20).describe('Straight fins only: how many.'),
  rows: z.int().min(1).max(100).default(10).describe('Pins only: how many along the flow.'),
  columns: z.int().min(1).max(100).default(10).describe('Pins only: how many across the flow.'),
  arrangement: z
    .enum(['inline', 'staggered'])
    .default('inline')
    .describe('Pins only: staggered rows cool better and cost more pressure. No effect under `published`.'),
  offset_mm: millimetres(
    -30,
    30,
    0,
    'Crowds the fins and the flow to one side, and leaves a dry strip this wide: along the top of the heatmap ' +
      'if positive, along the bottom if negative. No effect under `published`.',
  ),
});
export type Design = z.infer<typeof Design>;

const NoFiles = z
  .record(z.string(), z.string())
  .refine((files) => Object.keys(files).length === 0, {
    error: 'must be empty: a cold plate takes knobs only, in `params`',
  })
  .meta({ maxProperties: 0, description: 'Always empty: a cold plate takes knobs only.' });

/** Drops the knobs that do not shape this design, so that equal designs have equal ids. */
function essentials(design: Design, model: ColdplateConfig['model']): Partial<Design> {
  const { count, rows, columns, arrangement, offset_mm, ...shared } = design;
  return {
    ...shared,
    ...(design.fin === 'straight' ? { count } : { rows, columns, arrangement }),
    ...(model !== 'published' && offset_mm !== 0 && { offset_mm }),
  };
}

const strategyUnder = (model: ColdplateConfig['model']): ZodType<Strategy> =>
  z.strictObject({
    params: Design.overwrite((design) => essentials(design, model) as Design).prefault({}),
    files: NoFiles.prefault({}),
  });

export const STRATEGY_SCHEMAS = {
  conduction: strategyUnder('conduction'),
  published: strategyUnder('published'),
};

export const PIN_BASELINE = { fin: 'pin', rows: 10, columns: 10, height_mm: 8, thickness_mm: 1 };
