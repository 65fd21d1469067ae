import { counted, decimal, inWords } from '@heldout/console-kit';
import { type Receipt, type TrialPlan, verdictInFull } from '@heldout/contracts';
import { guardrailInWords } from './policy';

/** To a token that may not see why, `refused` covers inconclusive trials too, so it says no more than this. */
export const verdictAsKnown = (verdict: string, seesWhy: boolean): string =>
  verdict === 'refused' && !seesWhy ? 'not promoted' : verdict;

/** The finest word for a receipt that its reader may know. */
export const verdictOf = ({ body, details }: Receipt): string =>
  verdictAsKnown(verdictInFull(body.verdict, details?.reason), !!details);

const REASONS: Record<string, string> = {
  'beat-margin': 'beat the margin',
  'below-margin': 'missed the margin',
  worse: 'scored worse',
  guardrail: 'broke a guardrail',
  'capped-loss': 'a cap hid a loss',
  'out-of-cases': 'ran out of cases',
  'out-of-budget': 'ran out of calls',
  'missing-answers': 'answers were missing',
  'gave-up': 'unlikely to win',
  'above-smallest-effect': 'a large enough effect',
  'opposite-effect': 'the opposite effect',
  'capped-effect': 'a cap hid the effect',
  'too-small': 'too small an effect',
  'no-gain': 'no gain on a member',
};

export const reasonInWords = (reason: string): string => REASONS[reason] ?? reason.replaceAll('-', ' ');

/** One sentence: what happened, and why. */
export function verdictInWords(receipt: Receipt, { policy, metrics }: TrialPlan): string {
  const { body, details } = receipt;
  const verdict = verdictOf(receipt);
  const isConfirmation = body.purpose === 'confirmation';
  const [who, whom] = isConfirmation
    ? ['The champion', 'the first champion']
    : ['The challenger', 'the champion'];
  const outcome =
    body.purpose === 'check'
      ? `${who} ${verdict === 'passed' ? 'passed' : 'did not pass'} its check`
      : `${who} was ${verdict === 'inconclusive' ? 'not promoted' : verdict}`;
  if (!details) return `${outcome}, and this arena does not tell this token why.`;

  const { reason, gain, cases, guardrail } = details;
  const distance =
    gain.mean === 0
      ? 'the same as'
      : `${decimal(Math.abs(gain.mean))} ${gain.mean > 0 ? 'better' : 'worse'} than`;
  const { name, clip } = metrics[0]!;
  const seen = `over ${counted(cases, 'case')} its ${clip ? 'capped ' : ''}${inWords(name)} was ${distance} that of ${whom}`;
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
    'capped-loss': `but the cap on ${guardrail?.metric ?? name} hides a loss${guardrail ? `, against the guardrail that ${guardrailInWords(guardrail)}` : ''}. Either the uncapped scores speak against it, or it went unmeasured markedly more often, as by timing out`,
    'out-of-cases': `and the cases ran out before it was clear ${unsettled}`,
    'out-of-budget': `and the budget ran out before it was clear ${unsettled}`,
    'missing-answers':
      'but some of its calls had to be run again, and the verdict depends on whether those count',
    'gave-up': `and the trial gave up, since showing ${margin} had become very unlikely`,
  };
  return `${outcome}: ${seen}, ${why[reason] ?? `for the reason “${reason}”`}.`;
}
