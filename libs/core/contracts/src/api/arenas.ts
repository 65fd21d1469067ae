import { z } from 'zod';
import { CaseSetPins, Wear } from '../case-sets';
import { Metric } from '../evidence';
import { Policy, PolicyPatch } from '../policy';
import { ArenaName, Hash, HashPrefix, JsonObject, lenientBoolean, Timestamp } from '../scalars';
import { StoredStrategy, StrategyPatch } from '../strategy';
import { PageQuery } from './common';

export const NewArena = z.strictObject({
  name: ArenaName,
  domain: z.string(),
  description: z.string().max(4000).optional(),
  config: JsonObject.optional(),
  policy: PolicyPatch.optional(),
  champion: StrategyPatch.optional().describe("Laid over the domain's default champion."),
});
export type NewArena = z.infer<typeof NewArena>;

export const ArenaPatch = NewArena.pick({ description: true, config: true })
  .extend({
    awaitsCases: z
      .boolean()
      .optional()
      .describe('New cases follow, so the loaded ones need not suit a new `groupField`.'),
  })
  .describe('`config` replaces the whole.');
export type ArenaPatch = z.infer<typeof ArenaPatch>;

export const NewRollback = z.strictObject({
  to: HashPrefix.optional().describe(
    'A former champion. Default: the one that the present champion replaced.',
  ),
  reason: z.string().max(4000).optional(),
});
export type NewRollback = z.infer<typeof NewRollback>;

export const Arena = z.object({
  name: z.string(),
  description: z.string(),
  domain: z.string(),
  domainVersion: z.int(),
  config: JsonObject,
  caseSets: CaseSetPins,
  policy: Policy,
  champion: StoredStrategy,
  metrics: z.array(Metric),
  units: z.record(z.string(), z.string()).describe('Of the metrics that have one.'),
  slices: z.record(z.string(), z.number()),
  strategySchema: JsonObject.describe('JSON Schema of `{params, files}`.'),
  deterministic: z.boolean().describe('Whether a strategy scores the same on every case.'),
  hasWorlds: z.boolean().describe('Whether its practice worlds can be looked up and explored.'),
  worldKind: z.string().nullable().describe('What kind of world those are, and so what steps explore them.'),
  shut: z.literal(true).optional().describe('Since a restore it begins no trial, until an admin reviews it.'),
  repeatable: z
    .boolean()
    .optional()
    .describe("Its workers say so of its evaluator, and the champion's scores are kept."),
  hasEvaluator: z
    .boolean()
    .describe('Whether an outside evaluator scores it, so that each case may cost money.'),
  searchSize: z
    .object({ candidates: z.int(), cases: z.int() })
    .optional()
    .describe(
      'Where cases are slow: how many variants a search should try at a time, and on how many cases.',
    ),
  practiceArtifacts: z
    .array(z.string())
    .describe('The files that its domain promises of a traced practice case.'),
  budget: z.object({
    trials: z.int().describe('Promotion trials and checks registered so far, abandoned ones included.'),
    alphaSpent: z.number().describe('The sum of their alphas.'),
    alphaLeft: z
      .number()
      .nullable()
      .describe('What all later trials share. Null with no lifetime guarantee.'),
    nextAlpha: z.number(),
    wear: Wear.nullable().describe('Of its private set. Null where cases are fresh.'),
    trialsLeft: z.int().nullable().describe('Before its private set retires.'),
    evaluationsLeft: z
      .int()
      .nullable()
      .describe('Null with no cap, and where it would tell the lengths of hidden trials.'),
  }),
  head: z.object({ seq: z.int(), hash: Hash }).describe("The ledger's last entry."),
  createdAt: Timestamp,
  archivedAt: Timestamp.nullable(),
});
export type Arena = z.infer<typeof Arena>;

export const ArenasQuery = PageQuery.extend({
  archived: lenientBoolean.default(false).describe('List the archived arenas instead.'),
});
export type ArenasQuery = z.infer<typeof ArenasQuery>;

export const LedgerQuery = z.strictObject({
  after: z.coerce.number().int().min(-1).max(2_000_000_000).default(-1).describe('Start after this `seq`.'),
});
export type LedgerQuery = z.infer<typeof LedgerQuery>;
