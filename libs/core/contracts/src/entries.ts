import { z } from 'zod';
import { Actor } from './actor';
import { ArenaUse } from './arena-use';
import { Artifact } from './artifacts';
import { ComputedOpinion, ModelOpinion } from './audit';
import { CaseSetPin, CaseSetPins, Guarantee } from './case-sets';
import { CLAIM_BODIES } from './claims';
import { EvaluatorPin } from './evaluator';
import { Evidence, KeptRows } from './evidence';
import { Policy } from './policy';
import { Hash, JsonObject, Timestamp } from './scalars';
import { CommitId, StoredStrategy, StrategyDiff } from './strategy';
import { Cap, Judgement, TrialPlan, Versioned } from './trial-plan';

export const LEDGER_FORMAT = 1;

export const Entry = z.object({
  v: z.int(),
  arena: z.string(),
  seq: z.int().min(0),
  prev: Hash.nullable(),
  kind: z.string(),
  at: z.string(),
  body: JsonObject,
  keyId: z.string(),
  hash: Hash,
  signature: z.string(),
});
export type Entry = z.infer<typeof Entry>;

const Sides = z.record(z.string(), Hash).describe('Names to strategy ids.');

export const ArenaBody = z.object({
  domain: Versioned,
  description: z.string(),
  config: JsonObject,
  policy: Policy,
  champion: Hash,
  by: Actor,
});

export const PolicyBody = z.object({ policy: Policy, by: Actor });

export const ConfigBody = z.object({ config: JsonObject, caseSets: CaseSetPins, by: Actor });

export const RegistrationBody = z.object({
  ...TrialPlan.shape,
  purpose: z.string(),
  trialId: z.string(),
  trialNumber: z.int().min(1),
  proposalId: z.string(),
  by: Actor,
  claim: Hash.optional(),
  role: z.enum(['executor', 'replicator']).optional(),
  name: z.string().optional(),
  way: z
    .string()
    .optional()
    .describe("Which of the policy's ways to win. `policy` and `metrics` are as it makes them."),
  primary: z.string().optional().describe("With a way: the arena's own primary metric."),
  parent: Hash.optional().describe('The strategy that the challenger was laid over.'),
  commit: CommitId.optional(),
  hypothesis: JsonObject.nullable(),
  inspiredBy: Sides.optional().describe(
    'The names that its hypothesis credits, and the strategies that they mean.',
  ),
  sides: Sides,
  domain: Versioned,
  config: JsonObject,
  seedHash: Hash,
  caseSet: CaseSetPin.omit({ slices: true, carries: true }).optional(),
  budgetShare: z
    .number()
    .optional()
    .describe("On a private set: this trial's share of alpha under the set's budget."),
  guarantee: Guarantee.optional(),
});
export type RegistrationBody = z.infer<typeof RegistrationBody>;

export const VerdictBody = z.object({
  purpose: z.string(),
  registration: Hash,
  claim: Hash.optional(),
  proposalId: z.string(),
  sides: Sides,
  diff: StrategyDiff.describe('Against the champion, or in a frontier arena the parent.'),
  commit: CommitId.optional(),
  verdict: z.string(),
  way: z.string().optional(),
  displaced: z.array(Hash).optional().describe('The strategies that it took off the frontier.'),
  rule: Versioned,
  domain: Versioned,
  evaluatorPin: EvaluatorPin.optional(),
  guarantee: Guarantee.optional(),
  detailsHash: Hash,
});
export type VerdictBody = z.infer<typeof VerdictBody>;

export const AbandonmentBody = z.object({
  registration: Hash,
  proposalId: z.string(),
  claim: Hash.optional(),
  cause: z.string(),
  by: Actor.optional(),
});

export const RollbackBody = z.object({
  from: Hash,
  champion: Hash,
  reason: z.string().nullable(),
  by: Actor,
});

export const PromotionBody = z.object({
  receipt: Hash.describe('Of the check that the new champion passed.'),
  from: Hash,
  champion: Hash,
  by: Actor,
});
export type PromotionBody = z.infer<typeof PromotionBody>;

export const PromotionEntry = Entry.extend({ body: PromotionBody });
export type PromotionEntry = z.infer<typeof PromotionEntry>;

export const ArchiveBody = z.object({ archived: z.boolean(), by: Actor });

export const RestoreBody = z.object({
  backupAt: Timestamp.nullable().describe('Null if the backup was not made by `heldout backup`.'),
  by: Actor,
});

export const ReopeningBody = z.object({
  use: ArenaUse.describe('With what the lost entries had used.'),
  lostHead: Hash.nullable().describe(
    "The last of them, if an export was given. Otherwise `use` is the admin's estimate.",
  ),
  by: Actor,
});

export const KeyBody = z.object({
  keyId: z.string(),
  publicKeyPem: z.string(),
  proof: z.string().describe("The new key's signature, by which it vouches for the chain so far."),
  by: Actor,
});

export const AuditBody = z.object({
  receipt: Hash,
  computed: ComputedOpinion.loose(),
  model: ModelOpinion.loose(),
  detailsHash: Hash.optional(),
  by: Actor,
});
export type AuditBody = z.infer<typeof AuditBody>;

export const Audit = Entry.extend({
  body: AuditBody,
  details: AuditBody.pick({ computed: true, model: true })
    .extend({ salt: z.string() })
    .optional()
    .describe('The whole opinion, where the entry has only its outcomes.'),
});
export type Audit = z.infer<typeof Audit>;

export const ENTRY_BODIES = {
  arena: ArenaBody,
  policy: PolicyBody,
  config: ConfigBody,
  registration: RegistrationBody,
  verdict: VerdictBody,
  abandonment: AbandonmentBody,
  promotion: PromotionBody,
  rollback: RollbackBody,
  archive: ArchiveBody,
  restore: RestoreBody,
  reopening: ReopeningBody,
  key: KeyBody,
  audit: AuditBody,
  ...CLAIM_BODIES,
} as const;
export type EntryKind = keyof typeof ENTRY_BODIES;
export type EntryBody<Kind extends EntryKind> = z.infer<(typeof ENTRY_BODIES)[Kind]>;

export const Preference = z.object({
  won: z.int(),
  lost: z.int(),
  tied: z.int(),
  firstWon: z.int().describe('Of those that were won or lost, how many went to the output that stood first.'),
});
export type Preference = z.infer<typeof Preference>;

export const Details = z.object({
  ...Judgement.omit({ verdict: true }).shape,
  metric: z.string().optional().describe('With a way: the metric that the gain is in.'),
  caps: z.record(z.string(), Cap).optional().describe('For each metric that has `clip`.'),
  kept: KeptRows.optional().describe('Over all sides. The evidence marks each row.'),
  preference: Preference.optional().describe('What a pairwise judge said of the challenger.'),
  classes: z
    .record(z.string(), z.object({ cases: z.int(), means: Judgement.shape.means }))
    .optional()
    .describe('Where classes weigh equally, the means within each.'),
  repeats: z.int().optional().describe('How many seeds each case was run with.'),
  salt: z.string().describe('Keeps `detailsHash` from being guessed.'),
  seed: z.string(),
  alpha: z.number(),
  evidenceHash: Hash,
  cpuMs: z.number().optional().describe("For a claim: the workers' time."),
  artifacts: z.array(Artifact).optional().describe("The challenger's, from the first case."),
});
export type Details = z.infer<typeof Details>;

export const Undoing = z.discriminatedUnion('cause', [
  z.object({ cause: z.literal('rollback'), at: Timestamp, by: z.string(), reason: z.string().nullable() }),
  z.object({
    cause: z.literal('displacement'),
    at: Timestamp,
    receiptId: Hash,
    name: z.string().nullable().describe('Of the design that displaced it.'),
  }),
  z.object({ cause: z.literal('terms') }).describe('Its frontier has begun again, under other terms.'),
]);
export type Undoing = z.infer<typeof Undoing>;

export const Receipt = z.object({
  id: Hash.describe("The entry's hash."),
  ...Entry.shape,
  body: VerdictBody,
  details: Details.optional().describe('Under `feedback: verdict`, only for those who may see scores.'),
  audits: z.array(Audit),
  promotion: PromotionEntry.optional().describe(
    'For a passed check: the entry that promoted it, if any has.',
  ),
  undone: Undoing.optional().describe('Why what it won no longer stands. It is not signed.'),
  heldUntil: Timestamp.optional().describe(
    'Until then only those who may see scores can read it. It is not yet on the ledger, and has no signature.',
  ),
  proposal: z
    .object({ name: z.string().nullable(), proposer: z.string() })
    .optional()
    .describe('It is not signed.'),
});
export type Receipt = z.infer<typeof Receipt>;

export const PublicKey = z.object({ keyId: z.string(), publicKeyPem: z.string() });
export type PublicKey = z.infer<typeof PublicKey>;

export const EXPORT_FORMAT = { format: 'heldout-ledger', v: 1 } as const;

export const ExportHeader = z.object({
  type: z.literal('header'),
  format: z.literal(EXPORT_FORMAT.format),
  v: z.int(),
  arena: z.string(),
  head: z.object({ seq: z.int(), hash: Hash }),
  keys: z.array(PublicKey),
});
export type ExportHeader = z.infer<typeof ExportHeader>;

export const ExportedStrategy = z.strictObject({ type: z.literal('strategy'), ...StoredStrategy.shape });

/** Strict, so that nothing unsigned can stand in a line that verifies. */
export const ExportedEntry = z.strictObject({
  type: z.literal('entry'),
  ...Entry.shape,
  details: Details.optional(),
  evidence: Evidence.optional(),
});
