import { policyProblems } from '@heldout/decision';
import { byScenario } from './challengers';
import { trialsToSimulate } from './effort';
import { studyGuardrail } from './guardrails';
import { summarisePilot } from './pilot';
import { costOf, forecastScenario } from './scenario';
import { forecastRule } from './scope';
import type { Forecast, PlanInput } from './types';
import { warningsAbout } from './warnings';

export type { Forecast, PlanInput } from './types';

/** What an arena's next trial could detect, and what it would cost. The same input gives the same forecast. */
export function forecast(input: PlanInput, trials = trialsToSimulate(input.policy)): Forecast {
  const { policy, metrics } = input;
  if (input.pilot.length === 0) throw new RangeError('A forecast needs a pilot of at least one case.');
  const [problem] = policyProblems(policy, metrics, input.slices);
  if (problem)
    throw new RangeError(`The policy's ${problem.field} does not fit the arena. ${problem.message}`);

  const studies = policy.guardrails.map((guardrail) => studyGuardrail(input, guardrail, trials));
  const figures = {
    rule: forecastRule(policy),
    margin: policy.margin,
    alpha: input.alpha,
    maxCases: policy.maxCases,
    simulatedTrials: trials,
    pilot: summarisePilot(input.pilot, metrics[0]!),
    scenarios: byScenario((scenario) => {
      const guardrails = studies.map(({ models }) => models[scenario]);
      return forecastScenario(input, scenario, guardrails, trials);
    }),
    longestTrial: costOf(policy.maxCases, input),
    guardrails: studies.map((study) => study.forecast),
    evaluationsLeft: input.evaluationsLeft ?? null,
    trialsLeft: input.trialsLeft ?? null,
  };
  return { ...figures, warnings: warningsAbout(figures) };
}
