import { z } from 'zod';
import { CaseSet } from '../case-sets';
import { Hash, Timestamp } from '../scalars';
import { PageQuery, Since } from './common';

export const DigestQuery = z.strictObject({ since: Since.optional().describe('Default: 24 hours ago.') });
export type DigestQuery = z.infer<typeof DigestQuery>;

export const Digest = z.object({
  arena: z.string(),
  since: Timestamp,
  at: Timestamp.describe("The gate's time, to give as the next `since`."),
  verdicts: z.int(),
  won: z.int().describe('Promotions, or places on its frontier.'),
  failed: z.int(),
  failedEarlier: z.int().describe('Proposals that failed before `since`, and still wait for a retry.'),
  cancelled: z.int(),
  openDissents: z.int().describe('Of any age. A dissent closes when its promotion is rolled back.'),
  calls: z
    .object({
      trials: z.int().nullable().describe('Null where it would tell the lengths of hidden trials.'),
      practice: z.int(),
      isPartial: z.boolean().describe('Sweeps that are old enough have been deleted, and are not counted.'),
    })
    .nullable()
    .describe('To its evaluator, by the runs that made any since. Null where it has none.'),
  sets: z.array(CaseSet).describe('Those that are loaded.'),
  detectable: z
    .object({
      smallestGain: z.number().nullable().describe('Null if no gain could be.'),
      spreadFrom: Hash.nullable().describe(
        'The receipt whose spread it assumes. Null: that of usual pass/fail scores.',
      ),
    })
    .nullable()
    .describe('Roughly what the next trial on its private set would promote 80% of the time.'),
});
export type Digest = z.infer<typeof Digest>;

export const CallsQuery = PageQuery.extend({ since: Since.optional() });
export type CallsQuery = z.infer<typeof CallsQuery>;

export const RunCalls = z.object({
  sweepId: z.string().nullable(),
  proposalId: z.string().nullable(),
  name: z.string().nullable().describe("The proposal's."),
  calls: z.int().describe('Those that were made, or may have been.'),
  createdAt: Timestamp,
});
export type RunCalls = z.infer<typeof RunCalls>;

const Obstacle = z
  .string()
  .nullable()
  .describe('Why the gate would refuse it to this token. Null if it would not.');

export const ArenaObstacles = z.object({ propose: Obstacle, practise: Obstacle, replicate: Obstacle });
export type ArenaObstacles = z.infer<typeof ArenaObstacles>;

export const ReceiptObstacles = z.object({ promote: Obstacle, replicate: Obstacle });
export type ReceiptObstacles = z.infer<typeof ReceiptObstacles>;

export const CaseLines = z
  .array(z.array(z.int()))
  .describe(
    'For each case of the evidence, its lines in the file that was loaded. Empty where they are not known.',
  );
export type CaseLines = z.infer<typeof CaseLines>;
