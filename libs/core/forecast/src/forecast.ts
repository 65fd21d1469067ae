import { casesIn } from '@heldout/contracts';
import { casesToWatch, policyProblems } from '@heldout/decision';
import { byScenario } from './challengers';
import { studyGuardrail } from './guardrails';
import { pilotCases, sampleOf, summarisePilot } from './pilot';
import { costOf, forecastScenario } from './scenario';
import { forecastRule } from './scope';
import { setOutlook } from './set-outlook';
import { nextTerms } from './terms';
import type { Forecast, GroupSummary, PlanInput } from './types';
import { warningsAbout } from './warnings';

export type { Forecast, PlanInput } from './types';

/** The standard error of a chance is then at most 1.1 points. */
export const SIMULATED_TRIALS = 2000;
/** Searches beyond the next trial's smallest gain are many, so each gets this share of the trials. */
const SIDE_SEARCH_SHARE = 0.2;

/** What an arena's next trial could detect, and what it would cost. The same input gives the same forecast. */
export function forecast(input: PlanInput, trials = SIMULATED_TRIALS): Forecast {
  const { policy, metrics } = input;
  if (input.pilot.length === 0) throw new RangeError('A forecast needs a pilot of at least one case.');
  const [problem] = policyProblems(policy, metrics, input.slices);
  if (problem)
    throw new RangeError(`The policy's ${problem.field} does not fit the arena. ${problem.message}`);

  const terms = nextTerms(input);
  const sideTrials = Math.ceil(SIDE_SEARCH_SHARE * trials);
  const sample = sampleOf(pilotCases(input), metrics[0]!, input.pilot);
  const studies = policy.guardrails.map((guardrail) => studyGuardrail(input, guardrail, trials, sideTrials));
  const challenges = byScenario((scenario) => ({
    scenario,
    sample,
    guardrails: studies.map(({ models }) => models[scenario]),
  }));
  const scenarios = byScenario((scenario) => forecastScenario(input, challenges[scenario], terms, trials));
  const figures = {
    rule: forecastRule(policy),
    margin: policy.margin,
    alpha: input.alpha,
    errorControl: policy.errorControl,
    feedback: policy.feedback,
    maxCases: terms.policy.maxCases,
    caseSet: input.caseSet ?? null,
    groups: groupsOf(input),
    casesToWatchCaps: terms.capped && policy.rule === 'sequential' ? casesToWatch(terms, terms) : null,
    simulatedTrials: trials,
    pilot: summarisePilot(input),
    scenarios,
    longestTrial: costOf(terms.policy.maxCases, input),
    guardrails: studies.map((study) => study.forecast),
    outlook: setOutlook(input, challenges, terms, scenarios, sideTrials),
    evaluationsLeft: input.evaluationsLeft ?? null,
    trialsLeft: input.trialsLeft ?? null,
  };
  return { ...figures, warnings: warningsAbout(figures) };
}

function groupsOf({ caseSet, pilot, pilotGroups }: PlanInput): GroupSummary | null {
  if (!caseSet || casesIn(caseSet) === caseSet.size) return null;
  return {
    count: casesIn(caseSet),
    meanRows: caseSet.size / casesIn(caseSet),
    pilotMeanRows: pilot.length / (pilotGroups ?? pilot).length,
    spread: pilotGroups ? 'measured' : 'assumed',
  };
}
