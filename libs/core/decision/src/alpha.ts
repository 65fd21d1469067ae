import { LIMITS, type Policy, type Wear } from '@heldout/contracts';
import { nextShare } from './budget';

/**
 * The alpha that an arena's `trialNumber`th promotion trial may spend, counting from 1.
 *
 * The sum of 1/(k(k+1)) over all k is 1, so by the union bound the lifetime shares keep the chance of any
 * false promotion within alpha, however the proposals depend on earlier verdicts. Each trial needs fresh cases.
 */
export function trialAlpha(policy: Policy, trialNumber: number): number {
  if (!Number.isSafeInteger(trialNumber) || trialNumber < 1) {
    throw new RangeError(`Trials are numbered from 1, so there is no trial ${trialNumber}.`);
  }
  if (policy.errorControl === 'per-trial') return policy.alpha;
  return policy.alpha / (trialNumber * (trialNumber + 1));
}

/** The alpha of the next promotion trial on a private set. */
export function alphaOnSet(policy: Policy, wear: Wear): number {
  return policy.errorControl === 'per-trial' ? policy.alpha : policy.alpha * nextShare(wear);
}

/** A reserve is used once, whole, and at the full alpha. Its slices may differ, so only the primary metric is tested. */
export function confirmationPolicy(policy: Policy, reserveSize: number): Policy {
  return {
    ...policy,
    errorControl: 'per-trial',
    maxCases: Math.min(reserveSize, LIMITS.trialCases),
    giveUp: false,
    guardrails: [],
    ...(policy.ways && { ways: null }),
  };
}
