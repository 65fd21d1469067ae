import {
  balanceOf,
  balancesClasses,
  capsIn,
  type CaseSetPins,
  type Policy,
  policyUnder,
  type RegistrationBody,
  wayNamed,
} from '@heldout/contracts';
import type { FormerBest } from '../former-best';
import { sameJson } from '../hashing';
import { check } from './fault';

const follows = (holds: unknown, otherwise: string) => check(holds, 'BROKEN_HISTORY', otherwise);

/** The policy that a challenger's trial must have registered, given the way that it names. */
export function policyOfWay(policy: Policy, registration: RegistrationBody): Policy {
  const way = wayNamed(policy, registration.way);
  follows(way?.name === registration.way, "its way to win is not one of the policy's");
  follows(!way || way.metric === registration.metrics[0]!.name, 'it does not test the metric of its way');
  return policyUnder(policy, way, registration.primary ?? '');
}

export function checkFormerBest(registration: RegistrationBody, best: FormerBest): void {
  if (!best.isCertain) return;
  const { way, policy, sides } = registration;
  const guarded = way === undefined ? [] : policy.guardrails.map(({ metric }) => metric);
  const expected = best.termsFor(guarded, sides['challenger']!);
  follows(
    sameJson(registration.formerBest ?? null, expected.formerBest ?? null) &&
      Object.entries(expected.sides).every(([side, id]) => sides[side] === id),
    'its guardrails do not look at the best champions so far',
  );
}

export function checkMetrics({ config, metrics, caseSet }: RegistrationBody, pins: CaseSetPins): void {
  const pin = Object.values(pins).find(({ hash }) => hash === caseSet?.hash);
  const balance = pin && balancesClasses(config) ? balanceOf(pin) : null;
  for (const metric of metrics) {
    follows(
      sameJson(metric.balance ?? null, balance),
      'it does not weigh its classes as its set and config say',
    );
    const { name, min, max, autoCap } = metric;
    follows(
      !autoCap || sameJson({ min, max }, capsIn(config)?.metrics[name] ?? null),
      `its cap on "${name}" is not the recorded one`,
    );
  }
}
