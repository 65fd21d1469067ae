import { z } from 'zod';

export const Balance = z.object({
  weights: z
    .record(z.string(), z.number())
    .describe('For each class, which is a slice. Their mean over the set is 1.'),
  heaviest: z.number().describe('The most that one case can weigh.'),
});
export type Balance = z.infer<typeof Balance>;

export const Metric = z.object({
  name: z.string(),
  direction: z.enum(['max', 'min']),
  min: z.number(),
  max: z.number(),
  clip: z.boolean().optional().describe('A score out of range is capped at the nearer bound.'),
  autoCap: z.boolean().optional().describe("The gate sets its bounds, from the champion's practice run."),
  balance: Balance.optional().describe('In a plan that weighs classes equally.'),
  description: z.string().optional(),
});
export type Metric = z.infer<typeof Metric>;

export const Scores = z.record(z.string(), z.number());
export type Scores = z.infer<typeof Scores>;

const Result = z.object({
  status: z
    .string()
    .describe(
      '`ok`, `infeasible`, or how the strategy failed. A failed row has the worst score in every metric, and an `unanswered` one ties.',
    ),
  metrics: Scores,
  uncapped: Scores.optional().describe('For each metric that was capped, its score before the cap.'),
  cappedRows: z.record(z.string(), z.int()).optional().describe('In a group, how many rows each cap moved.'),
  failedRows: z
    .record(z.string(), z.int())
    .optional()
    .describe('In a group, how many rows had each status but `ok`.'),
});

export const KeptRows = z.object({
  reused: z.int().describe('Rows whose scores were kept from an earlier trial, and not run.'),
  rechecked: z.int().describe('Rows that had kept scores, and were run all the same.'),
  drifted: z.int().describe('Those of the latter that scored differently.'),
});
export type KeptRows = z.infer<typeof KeptRows>;

const Place = z.union([z.literal(0), z.literal(1)]);
export type Place = z.infer<typeof Place>;

export const Judged = z.object({
  row: z.int().describe("Counts the trial's rows from 0, with each repeat as a row."),
  place: Place.describe("Where this side's output stood in the pair."),
  winner: Place.nullable(),
});
export type Judged = z.infer<typeof Judged>;

export const Recount = z.object({
  faults: z
    .record(z.string(), z.int())
    .describe('How many rows gave no answer at their first call, by how it ended.'),
  metrics: Scores.describe("The trial's own scores, with the worst for each of those rows."),
});
export type Recount = z.infer<typeof Recount>;

export const SideResult = Result.extend({
  reruns: z
    .record(z.string(), z.int())
    .optional()
    .describe('How many rows were answered only when they were run again, by how their first call ended.'),
  turns: z
    .record(z.string(), z.array(z.int()))
    .optional()
    .describe("For each of those rows, about how many of the trial's rows had been begun before it."),
  echoes: z
    .record(z.string(), z.int())
    .optional()
    .describe('How many repeats or copies of those rows a cache may have given the same answer.'),
  withoutReruns: Result.optional().describe('Its result, had all those rows scored worst.'),
  recounts: z
    .array(Recount)
    .optional()
    .describe('Each time that the calls were made again, to count their faults.'),
  kept: KeptRows.optional(),
  judged: z.array(Judged).optional().describe('What a pairwise judge said.'),
});
export type SideResult = z.infer<typeof SideResult>;

const Sides = z.record(z.string(), SideResult);

export const EvidenceCase = z.object({
  case: z.int().min(0).describe('Counts from 0.'),
  slice: z.string().nullable(),
  sides: Sides,
  rows: z
    .int()
    .optional()
    .describe('For a group of rows, or the repeats of one, whose scores are their means.'),
  bySlice: z
    .record(z.string(), Sides)
    .optional()
    .describe('For a group that spans slices, the means of its rows in each.'),
});
export type EvidenceCase = z.infer<typeof EvidenceCase>;

export const Evidence = z.array(EvidenceCase);
export type Evidence = z.infer<typeof Evidence>;
