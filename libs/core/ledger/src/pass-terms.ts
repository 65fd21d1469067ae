import {
  type CaseSetPins,
  type JsonObject,
  type Policy,
  policyUnder,
  type RegistrationBody,
  wayNamed,
} from '@heldout/contracts';
import { sameJson } from './hashing';

export interface PresentTerms {
  config: JsonObject;
  caseSets: CaseSetPins;
  policy: Policy;
}

/**
 * What has changed, the champion aside, so that a passed check no longer shows what the arena asks of a challenger.
 * The gate and the verifier both go by this.
 */
export function whyPassLapsed(trial: RegistrationBody, now: PresentTerms): string | undefined {
  if (!sameJson(trial.config['evaluatorPin'] ?? null, now.config['evaluatorPin'] ?? null))
    return 'the evaluator has changed';
  if (!sameJson(trial.config, now.config)) return 'the config has changed';
  if (trial.caseSet?.hash !== now.caseSets.cases?.hash) return 'the cases have changed';
  const way = wayNamed(now.policy, trial.way);
  if (way?.name !== trial.way || (way && way.metric !== trial.metrics[0]!.name))
    return 'the ways to win have changed';
  const field = stricterField(trial.policy, policyUnder(now.policy, way, trial.primary ?? ''));
  return field && `the policy asks more in "${field}"`;
}

/** A pass costs most of a set's budget, so it outlasts any change of policy that does not raise the bar. */
function stricterField(then: Policy, now: Policy): keyof Policy | undefined {
  if (now.rule !== then.rule) return 'rule';
  if (now.margin > then.margin) return 'margin';
  if (now.alpha < then.alpha) return 'alpha';
  if (now.errorControl === 'lifetime' && then.errorControl !== 'lifetime') return 'errorControl';
  // The fixed rule has no alpha, so its number of cases is its bar.
  if (now.rule === 'fixed' && now.maxCases > then.maxCases) return 'maxCases';
  const wasMet = (guardrail: unknown) => then.guardrails.some((met) => sameJson(met, guardrail));
  return now.guardrails.every(wasMet) ? undefined : 'guardrails';
}
