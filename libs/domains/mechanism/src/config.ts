import { z } from 'zod';
import { FAMILY_NAMES } from './world/families';

export const MOST_EPISODES = 500;

export const MechanismConfig = z.strictObject({
  family: z
    .enum(FAMILY_NAMES)
    .default('F')
    .describe('The rules behind the doors: F and H are conjunctions, R must be sustained, and L is ordered.'),
  episodes: z
    .int()
    .min(2)
    .max(MOST_EPISODES)
    .default(100)
    .describe('Episodes in one lifetime, which is one case.'),
});
export type MechanismConfig = z.infer<typeof MechanismConfig>;
