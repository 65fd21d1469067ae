import { knobsOrCode } from '@heldout/code-strategy';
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

export const HardStrategy = knobsOrCode(HardKnobs, 'discover', LAB_GUIDE);
