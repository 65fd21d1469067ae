import { z } from 'zod';
import { Artifact } from '../artifacts';
import { Scores } from '../evidence';
import { LIMITS } from '../limits';
import { Hash, Label, lenientBoolean, lenientNumber, Timestamp } from '../scalars';
import { StoredStrategy, StrategyPatch } from '../strategy';
import { pageOf, PageQuery, Progress, Warnings } from './common';

export const PracticeSeed = z.union([z.string().min(1).max(200), z.int()], {
  error: 'must be a whole number or a short string',
});

export const NewSweep = z.strictObject({
  strategies: z
    .array(StrategyPatch.extend({ name: Label.optional() }))
    .max(LIMITS.sweepStrategies)
    .optional(),
  grid: z
    .record(z.string(), z.array(z.unknown()).min(1))
    .optional()
    .describe('Knobs to lists of values. Each combination joins `strategies`.'),
  gridFiles: StrategyPatch.shape.files.describe('Files that every combination of the grid has.'),
  gridBlobs: StrategyPatch.shape.blobs.describe('Blobs that every combination has.'),
  gridReplaceFiles: StrategyPatch.shape.replaceFiles.describe("No combination has the champion's files."),
  cases: lenientNumber(z.int().min(1).max(LIMITS.sweepCases)),
  seed: PracticeSeed.optional().describe(
    'The same seed gives the same practice cases. Default: a fresh one.',
  ),
  repeats: lenientNumber(z.int().min(1).max(LIMITS.repeats))
    .optional()
    .describe("For an evaluator: how many seeds to average in each case. Default: the config's."),
  traces: lenientBoolean.optional(),
  pilot: lenientBoolean
    .optional()
    .describe('Run the champion against itself. With no practice cases, an admin may do so on private ones.'),
});
export type NewSweep = z.infer<typeof NewSweep>;

export const SweepResult = z.object({
  name: z.string(),
  strategy: StoredStrategy,
  cases: z.int(),
  failures: z.int().describe('Cases on which it failed, and so scored worst, or was infeasible.'),
  means: Scores.describe('Empty until a case is counted.'),
  standardErrors: z.record(z.string(), z.number().nullable()).describe('Null below two cases.'),
  gainOverFirst: z
    .object({ mean: z.number(), standardError: z.number().nullable() })
    .nullable()
    .describe("The paired gain in the primary metric over the sweep's first strategy."),
});
export type SweepResult = z.infer<typeof SweepResult>;

export const Sweep = z.object({
  id: z.string(),
  arena: z.string(),
  status: z.enum(['queued', 'running', 'done', 'failed', 'cancelled']),
  seed: z.string(),
  ownerId: z.string().describe('Of the token that started it.'),
  traces: z.boolean(),
  champion: Hash.describe("The arena's when it was started."),
  progress: Progress.extend({
    secondsLeft: z
      .number()
      .nullable()
      .describe('At the rate so far. Null unless it is running and has counted a case.'),
  }),
  results: z.array(SweepResult),
  cause: z.string().nullable().describe('Why it failed or was cancelled.'),
  createdAt: Timestamp,
  endedAt: Timestamp.nullable(),
  expiresAt: Timestamp.nullable().describe('When the gate deletes it.'),
  warnings: Warnings,
});
export type Sweep = z.infer<typeof Sweep>;

export const SweepSummary = Sweep.omit({ results: true, champion: true, warnings: true });
export type SweepSummary = z.infer<typeof SweepSummary>;

export const SweepCase = z.object({
  case: z.int(),
  slice: z.string().nullable(),
  sides: z.record(
    z.string(),
    z.object({
      status: z.string(),
      metrics: Scores,
      uncapped: Scores.optional(),
      varies: z.boolean().optional().describe('Its repeats did not all score the same.'),
      failure: z.string().optional(),
      trace: z.unknown().optional(),
      artifacts: z.array(Artifact).optional(),
    }),
  ),
});
export type SweepCase = z.infer<typeof SweepCase>;

export const CaseResultWord = z.enum(['won', 'lost', 'tied']);
export type CaseResultWord = z.infer<typeof CaseResultWord>;

export const CaseOutcomes = z.record(CaseResultWord, z.int());
export type CaseOutcomes = z.infer<typeof CaseOutcomes>;

export const ComparisonQuery = PageQuery.extend({
  base: lenientNumber(z.int().min(0)).default(0).describe("A strategy's place in `results`, from 0."),
  side: lenientNumber(z.int().min(0)).default(0).describe('The place of the one that is compared with it.'),
  result: CaseResultWord.optional(),
  slice: z.string().optional(),
});
export type ComparisonQuery = z.infer<typeof ComparisonQuery>;

export const SweepComparison = pageOf(SweepCase.extend({ result: CaseResultWord })).extend({
  counts: CaseOutcomes.describe('By the primary metric, within `slice`.'),
  slices: z.array(z.string()),
  cases: z.int().describe(`How many were compared: the sweep's first ${LIMITS.comparedCases} at most.`),
});
export type SweepComparison = z.infer<typeof SweepComparison>;
