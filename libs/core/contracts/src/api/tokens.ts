import { z } from 'zod';
import { ArenaName, Hash, Label, lenientBoolean, lenientNumber, Timestamp } from '../scalars';
import { TeamName } from '../teams';
import { PageQuery } from './common';

export const Role = z.enum(['viewer', 'proposer', 'auditor', 'admin']);
export type Role = z.infer<typeof Role>;

export const Quota = z.strictObject({
  trials: lenientNumber(z.int().min(0).max(1e9)).nullish().describe('Proposals, in all. Null is no limit.'),
  cases: lenientNumber(z.int().min(0).max(1e15))
    .nullish()
    .describe('Runs of one of its strategies on one case, in all.'),
  bytes: lenientNumber(z.int().min(0).max(1e15))
    .nullish()
    .describe("Of the blobs that it has sent and the gate still keeps. Null is the gate's default."),
});
export type Quota = z.infer<typeof Quota>;

export const NewToken = z.strictObject({
  name: Label,
  role: Role,
  arenas: z.array(ArenaName).min(1).max(1000).nullish().describe('Default: every arena.'),
  team: TeamName.optional().describe("Default: the caller's. Only the first admin token may name another."),
  quota: Quota.optional(),
  seesScores: lenientBoolean.optional().describe('Lets an auditor see what `feedback: verdict` hides.'),
});
export type NewToken = z.infer<typeof NewToken>;

export const DeclaredToken = NewToken.extend({
  sha256: Hash.describe(
    'Of its secret, which is "hld_" and 43 random letters, digits, dashes or underscores.',
  ),
});
export type DeclaredToken = z.infer<typeof DeclaredToken>;

export const DeclareQuery = z.strictObject({
  dryRun: z
    .stringbool({ error: 'must be true or false' })
    .default(false)
    .describe('Only say what would change.'),
});
export type DeclareQuery = z.infer<typeof DeclareQuery>;

export const TokenDeclaration = z.object({
  id: z.string().nullable().describe('Null in a dry run that would create it.'),
  outcome: z.enum(['created', 'changed', 'unchanged', 'revoked']).describe('A revoked token stays so.'),
  changed: z.array(z.string()).describe('The fields that differed.'),
});
export type TokenDeclaration = z.infer<typeof TokenDeclaration>;

export const Caller = z.object({
  id: z.string(),
  name: z.string(),
  role: Role,
  team: z.string().optional().describe('Absent in the default team.'),
  arenas: z.array(z.string()).nullable().describe('Null means every arena.'),
  seesScores: z.boolean(),
});
export type Caller = z.infer<typeof Caller>;

export const Allowance = z.object({
  quota: z.object({ trials: z.int().nullable(), cases: z.int().nullable(), bytes: z.int().nullable() }),
  used: z
    .object({ trials: z.int(), cases: z.int(), bytes: z.int() })
    .describe('By work that has ended, and by blobs that are kept.'),
});

export const Me = Caller.extend(Allowance.partial().shape).describe('The first admin token has no quota.');
export type Me = z.infer<typeof Me>;

export const TokensQuery = PageQuery.extend({ team: NewToken.shape.team });
export type TokensQuery = z.infer<typeof TokensQuery>;

export const Token = Caller.extend({
  ...Allowance.shape,
  createdAt: Timestamp,
  shut: z.literal(true).optional().describe('Since a restore, and until an admin reopens it.'),
});
export type Token = z.infer<typeof Token>;

export const IssuedToken = Token.extend({ token: z.string().describe('Shown this once.') });
export type IssuedToken = z.infer<typeof IssuedToken>;
