import { z } from 'zod';
import { Hash, JsonObject } from '../scalars';
import { StoredStrategy, StrategyDiff } from '../strategy';

const Counts = z.record(z.string(), z.int());

export const ArenaStats = z.object({
  arena: z.string(),
  champion: StoredStrategy,
  receipts: z.int(),
  verdicts: Counts,
  promotedChecks: z.int().describe('Of the checks that `passed`, those that were then promoted.'),
  reasons: Counts,
  refusalRate: z.number().nullable().describe('Refused and inconclusive, as a share of all receipts.'),
  audits: z.object({ computed: Counts, model: Counts }).describe('By outcome.'),
  discoveries: z.int().describe('Those that were scored, and are still kept.'),
});
export type ArenaStats = z.infer<typeof ArenaStats>;

export const CsvQuery = z.strictObject({
  rows: z
    .enum(['receipts', 'hypotheses'])
    .default('receipts')
    .describe('A row for each receipt, or for each hypothesis of a scored discovery.'),
});
export type CsvQuery = z.infer<typeof CsvQuery>;

export const ExampleRequest = z.object({
  purpose: z.string(),
  method: z.string(),
  path: z.string().describe('`{name}` stands for a field of the reply before.'),
  body: JsonObject.optional(),
});
export type ExampleRequest = z.infer<typeof ExampleRequest>;

export const Guide = z.object({
  arena: z.string(),
  description: z.string(),
  goal: z.string(),
  rules: z.array(z.string()),
  strategy: z.object({ contract: z.string(), schema: JsonObject, champion: StoredStrategy }),
  requests: z.array(ExampleRequest).describe('They work in this order, with a proposer token.'),
});
export type Guide = z.infer<typeof Guide>;

export const NewGeneration = z.strictObject({
  proposer: z.enum(['gemini', 'search']).optional().describe('Default: `gemini` if it has a key.'),
});
export type NewGeneration = z.infer<typeof NewGeneration>;

export const Reign = z.object({
  seq: z.int(),
  at: z.string(),
  kind: z.string().describe('Of the entry that began it: `arena`, `verdict`, `promotion` or `rollback`.'),
  entry: Hash.describe("That entry's hash, which for a verdict is the receipt's id."),
  receiptId: Hash.nullable().describe('Of the trial or the check that it won.'),
  strategy: Hash,
  name: z.string().nullable().describe('Of the proposal that won.'),
  diff: StrategyDiff.nullable().describe('Against the champion that it beat.'),
  score: z
    .object({
      mean: z.number(),
      standardError: z.number().nullable(),
      low: z.number().describe('With `high`, a 95% interval that holds wherever the trial stopped.'),
      high: z.number(),
      cases: z.int(),
      receiptId: Hash,
    })
    .nullable()
    .describe('The primary metric, in the trial that it won, or else its last. Null if none, or hidden.'),
});
export type Reign = z.infer<typeof Reign>;

export const NewSignIn = z.strictObject({ code: z.string().max(200) });
export type NewSignIn = z.infer<typeof NewSignIn>;
