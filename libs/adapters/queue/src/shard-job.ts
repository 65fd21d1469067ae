import { type JsonObject, ShardJob, type Strategy } from '@heldout/contracts';
import { seedsOf } from '@heldout/scoring';
import { z } from 'zod';

const SEED_BYTES = 32;

/**
 * A job as the queue holds it. Its config and strategies stay the JSON texts that the gate has stored, since spelling a large
 * one anew would stall the gate. Its seeds are one base64 string, which costs a fraction of what an array of hex does.
 * A sweep's seed is no secret, so its jobs hold that alone.
 */
const PackedShardJob = ShardJob.extend({
  config: z.string(),
  strategies: z.array(z.string()).min(1),
  seeds: z.union([z.base64(), z.object({ sweepSeed: z.string(), cases: z.int().min(1) })]),
  probe: ShardJob.shape.probe.unwrap().extend({ strategy: z.string() }).optional(),
});
export type PackedShardJob = z.infer<typeof PackedShardJob>;

export const packSeeds = (seeds: string[]): string => Buffer.from(seeds.join(''), 'hex').toString('base64');

function unpackSeeds(packed: string): string[] {
  const bytes = Buffer.from(packed, 'base64');
  const seedAt = (_: unknown, row: number) => bytes.toString('hex', row * SEED_BYTES, (row + 1) * SEED_BYTES);
  return Array.from({ length: bytes.length / SEED_BYTES }, seedAt);
}

export function unpackJob(data: unknown): ShardJob {
  const { config, strategies, seeds, probe, ...rest } = PackedShardJob.parse(data);
  return {
    ...rest,
    config: JSON.parse(config) as JsonObject,
    strategies: strategies.map(strategyOf),
    seeds:
      typeof seeds === 'string'
        ? unpackSeeds(seeds)
        : seedsOf(seeds.sweepSeed, rest.split, rest.firstCase, seeds.cases),
    probe: probe && { ...probe, strategy: strategyOf(probe.strategy) },
  };
}

const strategyOf = (text: string) => JSON.parse(text) as Strategy;
