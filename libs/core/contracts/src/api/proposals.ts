import { z } from 'zod';
import { PromotionEntry } from '../entries';
import { LIMITS } from '../limits';
import { Hash, HashPrefix, JsonObject, Label, lenientBoolean, Timestamp } from '../scalars';
import { CommitId, StoredStrategy, StrategyDiff, StrategyPatch } from '../strategy';
import { PageQuery, Progress, Since, WaitQuery, Warnings } from './common';

const Hypothesis = z
  .union([z.string(), JsonObject], { error: 'must be an object or a string' })
  .refine((value) => new TextEncoder().encode(JSON.stringify(value)).length <= LIMITS.hypothesisBytes, {
    error: `must be at most ${LIMITS.hypothesisBytes} bytes`,
  });

export const NewProposal = z.strictObject({
  name: Label.nullish(),
  parent: HashPrefix.nullish().describe('The strategy to lay the changes over. Default: the champion.'),
  ...StrategyPatch.shape,
  commit: CommitId.nullish(),
  way: Label.nullish().describe("Which of the policy's ways it means to win by. Default: the first."),
  hypothesis: Hypothesis.nullish().describe(
    '`{axis, change, reasoning, expected, inspiredBy}`. A string means `{reasoning}`.',
  ),
});
export type NewProposal = z.infer<typeof NewProposal>;

export const SubmitQuery = WaitQuery.extend({
  dryRun: z.stringbool({ error: 'must be true or false' }).default(false).describe('Only validate.'),
});
export type SubmitQuery = z.infer<typeof SubmitQuery>;

export const ProposalStatus = z.enum(['queued', 'running', 'decided', 'failed', 'cancelled']);
export type ProposalStatus = z.infer<typeof ProposalStatus>;

export const ProposalsQuery = PageQuery.extend({
  status: ProposalStatus.optional(),
  name: Label.optional(),
  since: Since.optional().describe('Only those that ended after this.'),
});
export type ProposalsQuery = z.infer<typeof ProposalsQuery>;

export const Proposal = z.object({
  id: z.string(),
  arena: z.string(),
  name: z.string().nullable(),
  status: ProposalStatus,
  strategy: StoredStrategy,
  parent: Hash,
  commit: CommitId.optional(),
  hypothesis: JsonObject.nullable(),
  proposer: z.object({ id: z.string(), name: z.string() }),
  purpose: z.string().describe('`promotion`, `check`, `frontier`, `confirmation`, `claim` or `replication`.'),
  way: z.string().optional(),
  progress: Progress.extend({
    cases: z.int().nullable().describe('Cases counted so far. Null where that is hidden.'),
    recount: z.int().optional().describe('From 1, once its calls are made again to count their faults.'),
  }),
  verdict: z.string().nullable(),
  reason: z.string().nullable(),
  receiptId: Hash.nullable(),
  heldUntil: Timestamp.optional().describe('For those who may see scores: when the others will be told.'),
  cause: z.string().nullable().describe('Why it failed or was cancelled.'),
  hasTrial: z.boolean().describe('A failed proposal without one begins a new trial if it is retried.'),
  abandonments: z.int().describe('Trials of it that a change of champion or config cut short.'),
  createdAt: Timestamp,
  endedAt: Timestamp.nullable(),
  warnings: Warnings,
});
export type Proposal = z.infer<typeof Proposal>;

export const DryRun = z.object({
  dryRun: z.literal(true),
  strategy: StoredStrategy,
  parent: Hash,
  diff: StrategyDiff.describe('Against the champion, or in a frontier arena the parent.'),
  warnings: Warnings,
});
export type DryRun = z.infer<typeof DryRun>;

export const Promotion = z.object({
  arena: z.string(),
  champion: StoredStrategy,
  receiptId: Hash,
  entry: PromotionEntry,
  isRepeat: z.boolean().describe('It had been promoted already, so this request changed nothing.'),
});
export type Promotion = z.infer<typeof Promotion>;

export const ReceiptsQuery = PageQuery.extend({
  arena: z.string().optional(),
  verdict: z.string().toLowerCase().optional(),
  dissent: lenientBoolean.optional().describe('Only those from which an auditor dissents.'),
  won: lenientBoolean.optional().describe('Only those that made a champion, or joined a frontier.'),
  standing: lenientBoolean.optional().describe('Leave out promotions that were rolled back.'),
  since: Since.optional().describe(
    'Only those given after this. Under `won`, a check counts from its promotion.',
  ),
});
export type ReceiptsQuery = z.infer<typeof ReceiptsQuery>;

/** Whether the gate is still working on a proposal or a sweep. */
export const isUnderway = ({ status }: { status: string }): boolean =>
  status === 'queued' || status === 'running';
