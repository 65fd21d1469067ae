import { z } from 'zod';
import { LIMITS } from './limits';
import { Label, lenientBoolean, lenientNumber } from './scalars';

export const RuleName = z.enum(['sequential', 'fixed']);
export type RuleName = z.infer<typeof RuleName>;

export const Guardrail = z.strictObject({
  metric: z.string(),
  maxDrop: lenientNumber(
    z.number().positive('must be above 0, since no trial can show that there is no drop at all'),
  ).describe('The metric must be shown to worsen by less than this.'),
  slice: z.string().optional().describe('Look at this slice of the cases only.'),
  rule: RuleName.optional().describe("`fixed` only compares means. Default: the policy's rule."),
});
export type Guardrail = z.infer<typeof Guardrail>;

export const Way = z.strictObject({
  name: Label,
  metric: z.string().describe('The metric that must improve.'),
  margin: lenientNumber(z.number().min(0))
    .optional()
    .describe("Default: the policy's for the primary metric, and 0 for any other."),
  guardrails: z.array(Guardrail).max(LIMITS.guardrails).optional().describe("Beside the policy's own."),
});
export type Way = z.infer<typeof Way>;

export const Objective = z.strictObject({
  metric: z.string(),
  margin: lenientNumber(z.number().min(0))
    .optional()
    .describe(
      "Under noise, the gain that must be shown. Default: the policy's, scaled to this metric's range.",
    ),
  reference: lenientNumber(z.number())
    .optional()
    .describe("The score from which hypervolume is measured. Default: the metric's worst."),
});
export type Objective = z.infer<typeof Objective>;

export const Policy = z.strictObject({
  rule: z.enum([...RuleName.options, 'frontier']),
  objectives: z
    .array(z.preprocess((said) => (typeof said === 'string' ? { metric: said } : said), Objective))
    .min(1)
    .max(LIMITS.objectives)
    .nullish()
    .describe('Under `frontier`. Default: every metric.'),
  margin: lenientNumber(z.number().min(0)).describe('The gain in the primary metric that must be shown.'),
  alpha: lenientNumber(z.number().min(1e-12).lt(0.5)).describe('The highest chance of a false promotion.'),
  errorControl: z
    .enum(['lifetime', 'per-trial'])
    .describe('Whether alpha covers the life of the arena, or of its private set, or each trial alone.'),
  maxCases: lenientNumber(z.int().min(1).max(LIMITS.trialCases)),
  giveUp: lenientBoolean.describe('Stop once a promotion has become very unlikely.'),
  guardrails: z.array(Guardrail).max(LIMITS.guardrails),
  ways: z
    .array(Way, 'must be a list, such as [{name: better, metric: correct}]')
    .min(1)
    .max(LIMITS.ways)
    .nullish()
    .describe('The ways to win. A proposal names one, or takes the first.'),
  maxConcurrentTrials: lenientNumber(z.int().min(1).max(LIMITS.concurrentTrials)),
  feedback: z
    .enum(['full', 'verdict'])
    .describe('Under `verdict`, all but admins learn only whether a challenger was promoted.'),
  maxTrials: lenientNumber(z.int().min(1).max(1e9))
    .nullish()
    .describe('Trials after which a private set retires.'),
  maxDailyTrials: lenientNumber(z.int().min(1).max(1e9))
    .nullish()
    .describe('For one proposer on a private set, in 24 hours. Default: half of those that were left.'),
  maxEvaluations: lenientNumber(z.int().min(0).max(1e15))
    .nullish()
    .describe("The most runs of a strategy on a case, in the arena's whole life."),
});
export type Policy = z.infer<typeof Policy>;

export const PolicyPatch = Policy.partial();
export type PolicyPatch = z.infer<typeof PolicyPatch>;

const DEFAULT_MAX_CASES: Record<Policy['rule'], number> = { sequential: 10_000, fixed: 24, frontier: 10_000 };

export const DEFAULT_POLICY: Policy = {
  rule: 'sequential',
  margin: 0.02,
  alpha: 0.05,
  errorControl: 'lifetime',
  maxCases: DEFAULT_MAX_CASES.sequential,
  giveUp: false,
  guardrails: [],
  maxConcurrentTrials: 4,
  feedback: 'full',
};

/** A `maxCases` left at its rule's default follows a change of rule; one that somebody chose is kept. */
export function patchPolicy(policy: Policy, patch: PolicyPatch): Policy {
  const rule = patch.rule ?? policy.rule;
  const atDefault = policy.maxCases === DEFAULT_MAX_CASES[policy.rule];
  return { ...policy, ...(atDefault && { maxCases: DEFAULT_MAX_CASES[rule] }), ...patch };
}
