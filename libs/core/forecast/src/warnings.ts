import { brief, count, counted, percent } from '@heldout/wording';
import { guardrailLabel, SCENARIOS } from './labels';
import { POWER } from './search';
import type { Forecast, GuardrailForecast, ScenarioForecast } from './types';

type Figures = Omit<Forecast, 'warnings'>;
type Warning = string | null;

const SMALL_PILOT = 20;
/** Few real changes close more than this share of the headroom. */
const LIKELY_SHARE_OF_HEADROOM = 0.5;
/** Bounds this many times wider than the scores are worth narrowing. */
const WIDE_RANGE = 5;
const FEW_TRIALS = 3;
/** Groups that differ in size by this factor may differ in noise by enough to matter. */
const UNLIKE_GROUPS = 1.5;

/** Each says what is wrong and what to change. Obstacles come first, then doubts about the pilot. */
export function warningsAbout(figures: Figures): string[] {
  return [
    noHeadroom(figures),
    tooFewCases(figures),
    wideRange(figures),
    ...figures.guardrails.map(tightGuardrail),
    guardrailsTogether(figures),
    smallBudget(figures),
    retiringSet(figures),
    fixedRule(figures),
    ...figures.guardrails.map(fixedGuardrail),
    failures(figures),
    unmeasuredGroups(figures),
    noisyOvershoots(figures),
    smallPilot(figures),
    constantPilot(figures),
    ...figures.guardrails.map(unseenGuardrail),
  ].filter((warning) => warning !== null);
}

function noHeadroom({ pilot, margin }: Figures): Warning {
  if (pilot.headroom > margin) return null;
  if (pilot.headroom === 0) {
    return 'The champion had the best possible score on every pilot case, so there is no headroom. Add harder cases.';
  }
  return (
    `The headroom, ${brief(pilot.headroom)}, is no more than the margin, ${brief(margin)}. ` +
    'Lower margin, or add harder cases.'
  );
}

function tooFewCases({ pilot, margin, maxCases, scenarios, groups }: Figures): Warning {
  if (pilot.headroom <= margin) return null;
  const likely = margin + LIKELY_SHARE_OF_HEADROOM * (pilot.headroom - margin);
  const scenario = SCENARIOS.find((name) => (gainOf(scenarios[name]) ?? Infinity) > likely);
  if (!scenario) return null;
  const gain = gainOf(scenarios[scenario]);
  const who = scenario === 'similar' ? 'even a similar challenger' : 'an unrelated challenger';
  const needs = gain === null ? 'more than all' : `a gain of ${brief(gain)}, most`;
  return (
    `Too few cases: with ${count(maxCases)}, ${who} needs ${needs} of the headroom of ${brief(pilot.headroom)}. ` +
    `Add ${groups ? 'groups' : 'cases'} and raise maxCases: four times as many about halve the gain needed beyond the margin.`
  );
}

function noisyOvershoots({ pilot }: Figures): Warning {
  if (pilot.capped === 0) return null;
  return (
    `The cap on "${pilot.metric.name}" moved ${count(pilot.capped)} of the pilot's ${count(pilot.evaluations)} scores. ` +
    'A win is refused if the uncapped mean misses the margin, so large overshoots raise the gain needed, ' +
    'and a pilot sees few of them. Raise --cases for a firmer figure.'
  );
}

function wideRange({ pilot, rule, alpha, margin, maxCases, scenarios }: Figures): Warning {
  const { name, min, max } = pilot.metric;
  const used = pilot.highest - pilot.lowest;
  if (rule === 'fixed' || used === 0 || max - min < WIDE_RANGE * used) return null;
  // However calm the scores, the rule must allow for a loss as large as the range.
  const floor = ((max - min) * Math.log(1 / alpha)) / maxCases;
  const gain = gainOf(scenarios.unrelated) ?? pilot.headroom;
  if (floor < (gain - margin) / 2 || floor < pilot.spreadAcrossCases / 10) return null;
  return (
    `The range of "${name}", ${min} to ${max}, is far wider than the pilot's scores, ${brief(pilot.lowest)} to ` +
    `${brief(pilot.highest)}. That alone hides gains within about ${brief(floor)} of the margin. ` +
    "Narrow the metric's min and max, with clip: true for outliers."
  );
}

function tightGuardrail(guardrail: GuardrailForecast): Warning {
  const scenario = SCENARIOS.find((name) => guardrail.scenarios[name].shown < POWER);
  if (!scenario) return null;
  const drops = SCENARIOS.map((name) => guardrail.scenarios[name].smallestMaxDrop ?? Infinity);
  const enough = Math.max(...drops);
  const remedy = Number.isFinite(enough)
    ? `Raise its maxDrop to about ${brief(enough)}, or add cases.`
    : 'No maxDrop is sure to help: add cases, or remove it.';
  return (
    `The guardrail on ${guardrailLabel(guardrail)} is too tight for about ${counted(Math.round(guardrail.expectedCases), 'case')}: ` +
    `a harmless, ${scenario} challenger passes it ${percent(guardrail.scenarios[scenario].shown)} of the time. ${remedy}`
  );
}

function guardrailsTogether({ scenarios, guardrails }: Figures): Warning {
  const blocked = SCENARIOS.some((name) => scenarios[name].gainWithoutGuardrails !== null);
  if (!blocked || guardrails.some(tightGuardrail)) return null;
  return (
    `Each guardrail can be passed alone, but in a whole trial they stop over ${percent(1 - POWER)} of good ` +
    'challengers. Raise their maxDrop, or keep fewer.'
  );
}

function smallBudget({ evaluationsLeft, longestTrial, scenarios }: Figures): Warning {
  if (evaluationsLeft === null) return null;
  const left = `The budget has ${counted(evaluationsLeft, 'evaluator call')} left`;
  const usual = Math.max(
    ...SCENARIOS.map((name) => (scenarios[name].detectable ?? scenarios[name].useless).evaluations),
  );
  if (evaluationsLeft < usual) {
    return `${left}, and one trial is expected to take up to ${count(usual)}. Raise maxEvaluations.`;
  }
  if (evaluationsLeft >= FEW_TRIALS * usual) return null;
  return (
    `${left}, enough for about ${counted(Math.floor(evaluationsLeft / usual), 'trial')}, and the longest takes ` +
    `${count(longestTrial.evaluations)}. Raise maxEvaluations.`
  );
}

function retiringSet({ trialsLeft }: Figures): Warning {
  if (trialsLeft === null || trialsLeft >= FEW_TRIALS) return null;
  const state = trialsLeft > 0 ? `retires after ${counted(trialsLeft, 'more trial')}` : 'has no trials left';
  return `The private set ${state}. Load a new one.`;
}

function fixedRule({ rule, scenarios }: Figures): Warning {
  if (rule !== 'fixed') return null;
  const promoted = Math.max(...SCENARIOS.map((name) => scenarios[name].useless.promoted));
  return (
    `The fixed rule gives no guarantee: here it promotes a useless challenger up to ${percent(promoted)} of the ` +
    'time. Set rule: sequential.'
  );
}

function fixedGuardrail(guardrail: GuardrailForecast): Warning {
  if (guardrail.rule !== 'fixed') return null;
  return (
    `The guardrail on ${guardrailLabel(guardrail)} only compares means, so it gives no guarantee. ` +
    'For one, give it rule: sequential.'
  );
}

function failures({ pilot }: Figures): Warning {
  if (pilot.failures === 0) return null;
  return (
    `The champion failed ${count(pilot.failures)} of ${count(pilot.evaluations)} evaluations, which count as the ` +
    'worst score here. In a trial, frequent crashes and time-outs can multiply the calls by five or more. ' +
    'Check the evaluator and its time limit.'
  );
}

function unmeasuredGroups({ groups }: Figures): Warning {
  if (!groups) return null;
  const { meanRows, pilotMeanRows, spread } = groups;
  if (Math.max(meanRows / pilotMeanRows, pilotMeanRows / meanRows) < UNLIKE_GROUPS) return null;
  if (spread === 'measured') {
    return (
      `A practice group has ${brief(pilotMeanRows)} rows on average and a private one ${brief(meanRows)}, so their ` +
      'noise may differ. Give the practice cases groups like the private ones.'
    );
  }
  return (
    'The pilot ran single rows, so the forecast takes a group to be as noisy as one row, and the gains needed may be ' +
    'smaller. To measure them, give the arena practice cases in such groups.'
  );
}

function smallPilot({ pilot, groups }: Figures): Warning {
  if (pilot.cases >= SMALL_PILOT) return null;
  if (groups?.spread === 'measured')
    return `A pilot of ${counted(pilot.cases, 'group')} gives only rough figures. Raise --cases, and have ${SMALL_PILOT} practice groups or more.`;
  return `A pilot of ${counted(pilot.cases, 'case')} gives only rough figures. Raise --cases to ${SMALL_PILOT} or more.`;
}

function constantPilot({ pilot }: Figures): Warning {
  if (pilot.lowest !== pilot.highest) return null;
  // The largest share of cases that a pilot this size misses one time in twenty.
  const unseen = 1 - 0.05 ** (1 / pilot.cases);
  return (
    `Every pilot score was ${brief(pilot.lowest)}, so the forecast assumes no noise, yet up to ${percent(unseen)} ` +
    'of cases could score otherwise. Raise --cases, and check that the evaluator can give other scores.'
  );
}

function unseenGuardrail(guardrail: GuardrailForecast): Warning {
  const { borrowed, constant, pilotCases } = guardrail;
  const doubts = [
    borrowed && `the pilot met ${counted(pilotCases, 'case')} of the slice, so all its cases stood in`,
    constant && 'every pilot score was the same, so no noise is assumed',
  ].filter(Boolean);
  if (doubts.length === 0) return null;
  return `The forecast for the guardrail on ${guardrailLabel(guardrail)} is a guess: ${doubts.join(', and ')}. Raise --cases.`;
}

/** The gain that the primary metric needs, whether or not the guardrails then allow a promotion. */
function gainOf({ detectable, gainWithoutGuardrails }: ScenarioForecast): number | null {
  return detectable?.gain ?? gainWithoutGuardrails;
}
