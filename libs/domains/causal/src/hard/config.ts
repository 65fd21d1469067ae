import { z } from 'zod';
import { CausalConfig } from '../config';

export const HardConfig = CausalConfig.extend({
  suite: z
    .enum(['hard'], { error: 'must be "classic" or "hard", and an arena keeps the one that it opened with' })
    .default('hard')
    .meta({ description: 'The family of worlds.' }),
});
export type HardConfig = z.infer<typeof HardConfig>;
