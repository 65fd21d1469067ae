import type { Receipt, TrialPlan } from '@heldout/contracts';
import { counted, decimal } from './numbers';
import { guardrailInWords } from './policy';

/** One sentence: what happened, and why. */
export function verdictInWords({ body, details }: Receipt, { policy, metrics }: TrialPlan): string {
  const isConfirmation = body.purpose === 'confirmation';
  const [who, whom] = isConfirmation
    ? ['The champion', 'the first champion']
    : ['The challenger', 'the champion'];
  const outcome = `${who} ${body.verdict === 'inconclusive' ? 'was not promoted' : `was ${body.verdict}`}`;
  if (!details) return `${outcome}, and this arena tells only admins why.`;

  const { reason, gain, cases, guardrail } = details;
  const distance =
    gain.mean === 0
      ? 'the same as'
      : `${decimal(Math.abs(gain.mean))} ${gain.mean > 0 ? 'better' : 'worse'} than`;
  const seen = `over ${counted(cases, 'case')} its ${metrics[0]!.name} was ${distance} that of ${whom}`;
  const margin = `the margin of ${policy.margin}`;
  const isShown = policy.rule !== 'fixed';
  const unsettled =
    gain.low !== null && gain.low >= policy.margin
      ? 'whether its guardrails hold'
      : `whether it beats ${margin}`;
  const why: Record<string, string> = {
    'beat-margin': isShown ? `which is enough to show that it beats ${margin}` : `which meets ${margin}`,
    'below-margin': isShown ? `which is enough to show that it misses ${margin}` : `which misses ${margin}`,
    worse: `which rules out ${margin}`,
    guardrail: `but it broke the guardrail that ${guardrail ? guardrailInWords(guardrail) : 'the policy sets'}`,
    'out-of-cases': `and the cases ran out before it was clear ${unsettled}`,
    'out-of-budget': `and the budget ran out before it was clear ${unsettled}`,
    'gave-up': `and the trial gave up, since showing ${margin} had become very unlikely`,
  };
  return `${outcome}: ${seen}, ${why[reason] ?? `for the reason “${reason}”`}.`;
}
