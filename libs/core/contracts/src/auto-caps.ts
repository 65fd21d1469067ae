import { z } from 'zod';
import { Hash, type JsonObject } from './scalars';

export const Bounds = z.strictObject({ min: z.number(), max: z.number() });
export type Bounds = z.infer<typeof Bounds>;

/** The gate writes these into a config, as `caps`, for the metrics that were given no bounds. */
export const AutoCaps = z.strictObject({
  champion: Hash.describe('Whose practice run they come from.'),
  cases: z.int().describe('How many of its scores.'),
  metrics: z.record(z.string(), Bounds),
});
export type AutoCaps = z.infer<typeof AutoCaps>;

export const capsIn = (config: JsonObject): AutoCaps | undefined => AutoCaps.safeParse(config['caps']).data;

export const withoutCaps = ({ caps, ...config }: JsonObject): JsonObject => config;
