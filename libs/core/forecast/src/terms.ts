import { casesIn } from '@heldout/contracts';
import type { Terms } from './trial-model';
import type { PlanInput } from './types';

/** What the gate would register the next trial with. */
export function nextTerms({ policy, alpha, metrics, caseSet }: PlanInput): Terms {
  const guarded = new Set(policy.guardrails.map(({ metric }) => metric));
  const watched = metrics.filter(({ name, clip }, index) => clip && (index === 0 || guarded.has(name)));
  const fresh = {
    policy,
    alpha,
    setCases: null,
    capped: watched.length > 0,
    autoCap: watched.every(({ autoCap }) => autoCap),
  };
  return caseSet ? onSetOf(casesIn(caseSet), fresh) : fresh;
}

/** A trial takes each case of a set at most once. */
export function onSetOf(setCases: number, terms: Terms): Terms {
  const maxCases = Math.min(terms.policy.maxCases, setCases);
  return { ...terms, policy: { ...terms.policy, maxCases }, setCases };
}
