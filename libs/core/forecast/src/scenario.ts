import { casesIn } from '@heldout/contracts';
import { type Challenge, smallestGain, trialsByGain } from './challenge';
import { simulate } from './simulate';
import type { Terms } from './trial-model';
import type { Cost, PlanInput, ScenarioForecast, TrialForecast } from './types';

const EVALUATIONS_A_ROW = 2;

export function forecastScenario(
  input: PlanInput,
  challenge: Challenge,
  terms: Terms,
  trials: number,
): ScenarioForecast {
  const trialsAt = trialsByGain(challenge, terms);

  function trialAt(gain: number): TrialForecast {
    const { promoted, meanCases } = simulate(trialsAt(gain), trials);
    return { gain, promoted, ...costOf(meanCases, input) };
  }

  const gain = smallestGain(challenge, terms, trials);
  const mayBeBlocked = gain === null && challenge.guardrails.length > 0;
  return {
    useless: trialAt(0),
    detectable: gain === null ? null : trialAt(gain),
    gainWithoutGuardrails: mayBeBlocked
      ? smallestGain({ ...challenge, guardrails: [] }, terms, trials)
      : null,
  };
}

export function costOf(
  cases: number,
  { caseSet, secondsAnEvaluation, callsAnEvaluation = 1 }: PlanInput,
): Cost {
  const rowsACase = caseSet ? caseSet.size / casesIn(caseSet) : 1;
  const evaluations = Math.round(EVALUATIONS_A_ROW * rowsACase * cases);
  return {
    evaluations: Math.round(evaluations * callsAnEvaluation),
    seconds: secondsAnEvaluation === undefined ? null : evaluations * secondsAnEvaluation,
  };
}
