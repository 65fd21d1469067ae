import type { Metric } from './evidence';
import type { Policy, Way } from './policy';

/** A proposal that names none takes the first. Undefined if the policy has no such way, or none at all. */
export const wayNamed = ({ ways }: Pick<Policy, 'ways'>, name: string | null | undefined): Way | undefined =>
  name == null ? ways?.[0] : ways?.find((way) => way.name === name);

/** The policy's margin is in the units of the arena's primary metric, so another metric does not inherit it. */
export function policyUnder(policy: Policy, way: Way | undefined, primary: string): Policy {
  if (!way) return policy;
  return {
    ...policy,
    margin: way.margin ?? (way.metric === primary ? policy.margin : 0),
    guardrails: [...policy.guardrails, ...(way.guardrails ?? [])],
  };
}

/** The way's metric becomes the primary one. */
export function metricsUnder<Each extends Pick<Metric, 'name'>>(
  metrics: readonly Each[],
  way: Way | undefined,
): Each[] {
  const isGained = ({ name }: Each) => name === way?.metric;
  return [...metrics.filter(isGained), ...metrics.filter((metric) => !isGained(metric))];
}
