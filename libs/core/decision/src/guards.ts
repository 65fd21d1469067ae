import type { Guard, TrialPlan } from '@heldout/contracts';

/** The policy's guardrails against the champion, and then each again against the former champions that may be better. */
export function guardsOf({ policy: { guardrails }, formerBest }: TrialPlan): Guard[] {
  if (!formerBest) return guardrails;
  const sidesFor = (metric: string) => (Object.hasOwn(formerBest, metric) ? formerBest[metric]! : []);
  return [
    ...guardrails,
    ...guardrails.flatMap((guardrail) =>
      sidesFor(guardrail.metric).map((against) => ({ ...guardrail, against })),
    ),
  ];
}
