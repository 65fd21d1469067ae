import type { Guardrail } from '@heldout/contracts';
import { byScenario, challengerGains, type Gains } from './challengers';
import { sampleOf } from './pilot';
import { forecastRule } from './scope';
import { finestStep, POWER, smallestWithPower } from './search';
import { simulate } from './simulate';
import type { GuardrailModel } from './trial-model';
import type { ByScenario, GuardrailChance, GuardrailForecast, PlanInput } from './types';

/** Fewer cases than this say less about a slice's noise than the whole pilot does. */
const FEWEST_SLICE_CASES = 5;
/** A `maxDrop` must be less than its metric's range. */
const WIDEST_DROP = 0.99;
/** A primary metric that always wins leaves the verdict to the guardrail. */
const SURE_WIN: Gains = { range: 1, mean: 1, draw: () => 1 };

export interface GuardrailStudy {
  forecast: GuardrailForecast;
  /** The guardrail when nothing really worsened. */
  models: ByScenario<GuardrailModel>;
}

export function studyGuardrail(input: PlanInput, guardrail: Guardrail, trials: number): GuardrailStudy {
  const { policy, pilot } = input;
  const { metric, maxDrop, slice = null, rule = forecastRule(policy) } = guardrail;
  const share = slice === null ? 1 : input.slices[slice]!;
  const own = pilot.filter((pilotCase) => slice === null || pilotCase.slice === slice);
  const borrowed = own.length < Math.min(FEWEST_SLICE_CASES, pilot.length);
  const sample = sampleOf(
    borrowed ? pilot : own,
    input.metrics.find(({ name }) => name === metric)!,
  );
  const models = byScenario((scenario) => ({
    gains: challengerGains(sample, scenario, 0),
    maxDrop,
    rule,
    slice,
    share,
  }));
  const forecast = {
    metric,
    slice,
    rule,
    maxDrop,
    expectedCases: policy.maxCases * share,
    pilotCases: own.length,
    borrowed,
    constant: sample.scores.every((score) => score === sample.scores[0]),
    scenarios: byScenario((scenario) => chanceOf(input, models[scenario], trials)),
  };
  return { forecast, models };
}

function chanceOf({ policy, alpha }: PlanInput, model: GuardrailModel, trials: number): GuardrailChance {
  const alone = { ...policy, rule: model.rule, margin: 0, giveUp: false };
  const shownAt = (maxDrop: number) =>
    simulate({ policy: alone, alpha, primary: SURE_WIN, guardrails: [{ ...model, maxDrop }] }, trials)
      .promoted;
  const { range } = model.gains;
  const shown = shownAt(model.maxDrop);
  // Searching on one side of the policy's own value keeps the two figures from contradicting each other.
  const smallestMaxDrop =
    shown >= POWER
      ? smallestWithPower(finestStep(range, policy.maxCases), model.maxDrop, shownAt)
      : smallestWithPower(model.maxDrop, WIDEST_DROP * range, shownAt);
  return { shown, smallestMaxDrop };
}
