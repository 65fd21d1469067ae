import { z } from 'zod';
import { SetSize } from './case-sets';
import { Question } from './claims';
import { Metric } from './evidence';
import { Prediction, ScoredPrediction } from './hypothesis';
import { Guardrail, Policy } from './policy';

export const Versioned = z.object({ name: z.string(), version: z.int() });
export type Versioned = z.infer<typeof Versioned>;

/** All that a rule needs to turn evidence into a verdict. A registration fixes it before any case is run. */
export const TrialPlan = z.object({
  rule: Versioned,
  policy: Policy,
  alpha: z.number().describe("This trial's share of the policy's alpha."),
  metrics: z.array(Metric).min(1).describe('The first is primary.'),
  slices: z.record(z.string(), z.number()).describe('The expected share of the cases in each slice.'),
  sides: z.record(z.string(), z.string()).optional().describe('Default: `champion` and `challenger`.'),
  caseSet: SetSize.optional().describe('The finite set that its cases are drawn from, each at most once.'),
  deterministic: z.literal(true).optional().describe('A strategy scores the same on every case.'),
  stateless: z.literal(true).optional().describe('The evaluator keeps nothing from one call to the next.'),
  predictions: z.array(Prediction).optional().describe('What its hypothesis expects.'),
  question: Question.optional().describe('For a claim.'),
  formerBest: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe('For a guarded metric, the sides that were champion before and may still be best in it.'),
  rivals: z.array(z.string()).optional().describe('Under noise, the sides that are on the frontier.'),
});
export type TrialPlan = z.infer<typeof TrialPlan>;

export const Gain = z.object({
  mean: z.number(),
  low: z.number().nullable().describe("Holds at the trial's alpha. Null under the `fixed` rule."),
  high: z.number().nullable().describe("Holds at the policy's alpha. Null under the `fixed` rule."),
});
export type Gain = z.infer<typeof Gain>;

export const Cap = z.object({
  min: z.number(),
  max: z.number(),
  sides: z.record(
    z.string(),
    z.object({
      capped: z.int().describe('Scores that the cap moved.'),
      uncappedMean: z.number(),
    }),
  ),
});
export type Cap = z.infer<typeof Cap>;

const RowCounts = z.record(z.string(), z.int());

export const Faults = z.object({
  sides: z.record(
    z.string(),
    z.object({
      failures: RowCounts.describe('Rows that ended with no score of their own, by status.'),
      reruns: RowCounts.describe(
        'Rows that were answered only when run again, by how their first call ended.',
      ),
      inRecounts: z.int().optional().describe('How many first calls failed in all the recounts.'),
    }),
  ),
  rerunsCount: z.boolean().describe("If not, the challenger's reruns were scored worst."),
  gainWithReruns: z.number().optional().describe('Where they do not count, the gain if they did.'),
  isRecountUnpaid: z
    .literal(true)
    .optional()
    .describe('A recount was due, and `maxEvaluations` left too few calls.'),
  recounts: z.int().optional().describe('How often all the calls were made again, to count their faults.'),
});
export type Faults = z.infer<typeof Faults>;

/** One of a policy's guardrails, as a trial applies it. */
export const Guard = Guardrail.extend({
  against: z.string().optional().describe('The side that it compares with, if that is not the champion.'),
});
export type Guard = z.infer<typeof Guard>;

/** What a rule concludes from a trial's evidence. Verdicts and reasons are open sets. */
export const Judgement = z.object({
  verdict: z.string().describe('`promoted`, `refused` or `inconclusive`, or a place such as `frontier`.'),
  reason: z.string(),
  guardrail: Guard.optional().describe('The guardrail that refused the challenger.'),
  cases: z.int(),
  gain: Gain,
  means: z.record(z.string(), z.record(z.string(), z.number())).describe('Every metric of each side.'),
  faults: Faults.optional().describe('Where any side failed, or was run again.'),
  dominatedBy: z.string().optional().describe('The strategy that kept it off the frontier.'),
  predictions: z.array(ScoredPrediction).optional(),
});
export type Judgement = z.infer<typeof Judgement>;
