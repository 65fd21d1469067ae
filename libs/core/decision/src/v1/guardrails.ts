import type { TrialPlan } from '@heldout/contracts';
import { guardsOf } from '../guards';
import type { Outcome, Tally } from '../rule';
import { type Comparison, meanGain, standingByBets } from './comparison';

/** A sequential guardrail refuses at the case where its mirror is shown, under either rule. */
export function refusalByMirror(plan: TrialPlan, tally: Tally): Outcome | null {
  return refusalByFirst(plan, tally, (guardrail) => standingByBets(guardrail) === 'missed');
}

/**
 * Ends a trial whose challenger has beaten the margin, or gives null while a guardrail needs more cases.
 *
 * The means of fixed guardrails are looked at once, when nothing else is awaited. Looking after every case
 * would refuse on early noise, and waiting for a bad mean to recover would pass on late noise.
 *
 * A promotion needs every test, so a false one needs the particular test whose claim is false. Each test can
 * therefore spend the trial's whole alpha (an intersection-union test).
 */
export function settleGuardrails(plan: TrialPlan, tally: Tally): Outcome | null {
  const waiting = tally.guardrails.some(needsCases);
  if (waiting && tally.cases < plan.policy.maxCases) return null;
  const refusal = refusalByFirst(plan, tally, failsOnMeans);
  if (refusal) return refusal;
  return waiting
    ? { verdict: 'inconclusive', reason: 'out-of-cases' }
    : { verdict: 'promoted', reason: 'beat-margin' };
}

/** A slice with no cases has no mean, and no evidence is not a pass. */
function needsCases(guardrail: Comparison): boolean {
  return guardrail.pair ? standingByBets(guardrail) === 'open' : guardrail.cases === 0;
}

/** The metric must worsen by less than `maxDrop`, so a drop of exactly that much fails. */
function failsOnMeans(guardrail: Comparison): boolean {
  return !guardrail.pair && guardrail.cases > 0 && meanGain(guardrail) <= guardrail.margin;
}

function refusalByFirst(
  plan: TrialPlan,
  tally: Tally,
  fails: (guardrail: Comparison) => boolean,
): Outcome | null {
  const index = tally.guardrails.findIndex(fails);
  if (index < 0) return null;
  const { metric, maxDrop, slice, rule, against } = guardsOf(plan)[index]!;
  const guardrail = {
    metric,
    maxDrop,
    ...(slice !== undefined && { slice }),
    ...(rule && { rule }),
    ...(against && { against }),
  };
  return { verdict: 'refused', reason: 'guardrail', guardrail };
}
