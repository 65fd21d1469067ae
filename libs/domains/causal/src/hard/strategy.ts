import { codeFiles } from '@heldout/code-strategy';
import type { Strategy } from '@heldout/contracts';
import { z } from 'zod';
import { Knobs } from '../knobs';
import { LAB_GUIDE } from './code/lab-guide';

export const HardKnobs = Knobs.extend({
  max_experiments: z
    .int()
    .min(0)
    .max(132)
    .default(12)
    .describe('The most pairs of cause and effect to test in one world.'),
  replications: z
    .int()
    .min(1)
    .max(10)
    .default(1)
    .describe(
      'Runs of each experiment, on fresh noise. The median of their effects is taken, and each is paid for.',
    ),
});

/** Code may take params of its own. Without code, an unknown one is a misspelt knob. */
export const HardStrategy: z.ZodType<Strategy> = z
  .strictObject({
    params: HardKnobs.loose().prefault({}),
    files: codeFiles('discover', LAB_GUIDE).prefault({}),
  })
  .check(({ value, issues }) => {
    const keys = Object.keys(value.params).filter((name) => !Object.hasOwn(HardKnobs.shape, name));
    if (keys.length > 0 && Object.keys(value.files).length === 0)
      issues.push({ code: 'unrecognized_keys', keys, path: ['params'], input: value.params });
  });
