import { brief, count, counted, decimal, duration, percent, signed, table } from '@heldout/wording';
import { outlookSection } from './format-outlook';
import { SCENARIOS } from './labels';
import { POWER } from './search';
import type { Cost, Forecast, Scenario, TrialForecast } from './types';

export function describeForecast(forecast: Forecast, { showsPilot = true } = {}): string {
  return [
    ...(showsPilot ? pilotSection(forecast) : []),
    ...trialSection(forecast),
    ...guardrailSection(forecast),
    ...outlookSection(forecast),
    ...forecast.warnings.map((warning) => `Warning: ${warning}`),
  ].join('\n\n');
}

function pilotSection({ pilot, groups }: Forecast): string[] {
  const { name, min, max, direction } = pilot.metric;
  const unit = groups === null ? 'case' : groups.spread === 'measured' ? 'group' : 'row';
  const better = direction === 'max' ? 'higher' : 'lower';
  return [
    `The champion ran twice on ${counted(pilot.cases, unit)}. "${name}" runs from ${min} to ${max}, and ${better} is better.`,
    table(
      ['Mean', 'Headroom', 'Failures', 'Spread between runs', 'Spread across cases'],
      [
        [
          decimal(pilot.mean),
          decimal(pilot.headroom),
          `${count(pilot.failures)} of ${count(pilot.evaluations)}`,
          decimal(pilot.spreadBetweenRuns),
          decimal(pilot.spreadAcrossCases),
        ],
      ],
    ),
  ];
}

function trialSection(forecast: Forecast): string[] {
  const { rule, margin, alpha, maxCases, longestTrial, evaluationsLeft, trialsLeft } = forecast;
  const terms = `${rule} rule, margin ${brief(margin)}${rule === 'fixed' ? '' : `, alpha ${brief(alpha)}`}`;
  const rows = SCENARIOS.flatMap((scenario) => {
    const { useless, detectable } = forecast.scenarios[scenario];
    return [useless, ...(detectable ? [detectable] : [])].map((trial) => trialRow(scenario, trial));
  });
  const time = longestTrial.seconds === null ? [] : ['Time'];
  return [
    [
      `The next trial (${terms}, up to ${counted(maxCases, 'case')}) promotes ${percent(POWER)} of the time at a true gain of:`,
      `  ${smallestGain(forecast, 'similar')} for a similar challenger, which differs from the champion only as two runs do`,
      `  ${smallestGain(forecast, 'unrelated')} for an unrelated challenger, whose errors are independent of the champion's`,
    ].join('\n'),
    table(['Challenger', 'True gain', 'Promoted', 'Evaluator calls', ...time], rows),
    [
      `Each row is the mean of ${count(forecast.simulatedTrials)} simulated trials.`,
      `A trial takes at most ${describeCost(longestTrial)}, if none fails.`,
      ...notesOnTerms(forecast),
      ...(evaluationsLeft === null ? [] : [`The budget has ${counted(evaluationsLeft, 'call')} left.`]),
      ...(trialsLeft === null ? [] : [`The private set has ${counted(trialsLeft, 'trial')} left.`]),
    ].join('\n'),
  ];
}

function notesOnTerms({ caseSet, groups, casesToWatchCaps, feedback }: Forecast): string[] {
  return [
    caseSet &&
      groups &&
      `The set's ${counted(caseSet.size, 'row')} make ${counted(groups.count, 'group')}, and a group is one case.`,
    casesToWatchCaps !== null &&
      `A metric has a cap, so a promotion waits for ${counted(casesToWatchCaps, 'case')}.`,
    caseSet &&
      feedback === 'verdict' &&
      'A proposer hears a "no" only when the longest trial would have ended.',
  ].filter((note) => typeof note === 'string');
}

function smallestGain({ scenarios }: Forecast, scenario: Scenario): string {
  const { detectable, gainWithoutGuardrails } = scenarios[scenario];
  if (detectable) return signed(detectable.gain);
  if (gainWithoutGuardrails === null) return 'out of reach';
  return `out of reach (${signed(gainWithoutGuardrails)} without the guardrails)`;
}

function trialRow(scenario: Scenario, { gain, promoted, evaluations, seconds }: TrialForecast): string[] {
  const time = seconds === null ? [] : [duration(seconds)];
  return [
    scenario,
    gain === 0 ? '0 (useless)' : signed(gain),
    percent(promoted),
    count(evaluations),
    ...time,
  ];
}

function describeCost({ evaluations, seconds }: Cost): string {
  return counted(evaluations, 'evaluator call') + (seconds === null ? '' : ` (${duration(seconds)})`);
}

function guardrailSection({ guardrails }: Forecast): string[] {
  if (guardrails.length === 0) return [];
  const rows = guardrails.flatMap(({ metric, slice, rule, maxDrop, scenarios }) =>
    SCENARIOS.map((scenario) => {
      const { shown, smallestMaxDrop } = scenarios[scenario];
      const smallest = smallestMaxDrop === null ? 'none' : brief(smallestMaxDrop);
      return [metric, slice ?? '(all)', rule, brief(maxDrop), scenario, percent(shown), smallest];
    }),
  );
  return [
    `Guardrails, when nothing really worsened. The smallest maxDrop is the one shown ${percent(POWER)} of the time.`,
    table(['Metric', 'Slice', 'Rule', 'maxDrop', 'Challenger', 'Shown', 'Smallest maxDrop'], rows),
  ];
}
