import { z } from 'zod';
import { EvaluatorPin, EvaluatorTraits } from './evaluator';
import { Hash, JsonObject } from './scalars';
import { Strategy } from './strategy';
import { Versioned } from './trial-plan';

export const ShardId = z.object({
  runId: z.string(),
  firstCase: z.int().min(0),
  attempt: z.int().min(1),
});
export type ShardId = z.infer<typeof ShardId>;

/** What to score. It holds the seeds of its own cases, never the seed that they came from. */
export const ShardTask = z.object({
  domain: Versioned,
  config: JsonObject,
  split: z.enum(['trial', 'practice']),
  traces: z.boolean(),
  strategies: z.array(Strategy).min(1),
  firstCase: z.int().min(0),
  seeds: z.array(z.string()).min(1),
  frontier: z.boolean().optional().describe('An infeasible strategy keeps its scores.'),
  contender: z.int().optional().describe('In a trial, which of the strategies it is about.'),
  artifactCells: z.array(z.int()).optional().describe('The cells whose artifacts are wanted.'),
});
export type ShardTask = z.infer<typeof ShardTask>;

export const ShardJob = z.object({
  ...ShardId.shape,
  ...ShardTask.shape,
  proposalId: z.string().nullable().describe('For logs. Null in a sweep.'),
  secret: z.boolean().optional().describe('Neither its words nor its count may be told.'),
  rows: z.array(z.string()).optional().describe('Its cases as JSON texts, if they come from a set.'),
  probe: z
    .object({ strategy: Strategy, row: z.string().optional(), seed: z.string() })
    .optional()
    .describe(
      "For an evaluator: the champion and another case, which tell an outage from a strategy's crash.",
    ),
  repeats: z.int().min(1).optional().describe('How many seeds each case is run with.'),
  recount: z.int().optional().describe("From 1, where a trial's calls are made again to count their faults."),
  followsFault: z.boolean().optional(),
  partial: z.string().optional().describe('The score sheet as the attempt before left it.'),
  mostCalls: z.int().optional(),
});
export type ShardJob = z.infer<typeof ShardJob>;

const Calls = z.int().min(0).optional();

export const ShardSetback = z.object({
  fault: z.string().optional(),
  final: z.boolean().optional().describe('Waiting cannot mend the fault.'),
  timedOut: z.boolean().optional().describe('So another attempt may take as long.'),
  waitMs: z.number().min(0).optional().describe('The evaluator is paused for this long.'),
  partial: z.string().optional(),
  advanced: z.boolean().optional().describe('It got a score, so earlier faults are over.'),
  calls: Calls,
});
export type ShardSetback = z.infer<typeof ShardSetback>;

export const ShardReport = z.union([
  z.object({
    ...ShardId.shape,
    sheet: z.string().describe('An encoded score sheet.'),
    busyMs: z.number().min(0),
    calls: Calls,
    parcels: z.array(Hash).optional().describe('The artifacts that the sheet names.'),
  }),
  z.strictObject({ ...ShardId.shape, ...ShardSetback.shape }),
]);
export type ShardReport = z.infer<typeof ShardReport>;

export const Heartbeat = z.object({
  id: z.string().max(100),
  host: z.string().max(300),
  version: z.string().max(100),
  threads: z.int().min(1).max(100_000),
  queues: z.array(z.string().max(300)).max(1000),
  /** By the name that an evaluator's queue has without its pin. */
  pins: z.record(z.string().max(300), EvaluatorPin).default({}),
  /** By the name of its queue. */
  traits: z.record(z.string().max(300), EvaluatorTraits).default({}),
  leaving: z.boolean(),
});
export type Heartbeat = z.infer<typeof Heartbeat>;
