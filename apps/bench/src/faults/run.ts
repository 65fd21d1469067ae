import { DEFAULT_POLICY } from '@heldout/contracts';
import { alphaOnSet, UNWORN } from '@heldout/decision';
import { RandomStream } from '@heldout/scoring';
import { count, table } from '@heldout/wording';
import { type Arm, ARMS, CASES, SIMULATED_ARMS } from './arms';
import type { TrialOutcome } from './outcome';
import { simulateTrial } from './simulated';
import { runThroughStack } from './stack';

const ALPHA = alphaOnSet(DEFAULT_POLICY, UNWORN);
const MOST_POWER_LOST = 0.05;
/** A hundred trials measure a loss of power only to within four points, which is too rough for the row nearest its target. */
const TIMES_FOR_POWER = 5;

export interface FaultsBenchOptions {
  trials: number;
  simulated: number;
}

interface Shares {
  promoted: number;
  withoutFaults: number;
  /** A trial, on average. */
  recounts: number;
  ok: boolean;
}

interface ArmReport {
  name: string;
  stack?: Shares;
  simulated: Shares;
}

export interface FaultsBenchReport extends FaultsBenchOptions {
  ok: boolean;
  arms: ArmReport[];
}

export async function runFaultsBench(options: FaultsBenchOptions): Promise<FaultsBenchReport> {
  const real = await runThroughStack(
    ARMS,
    ({ gain, stateless }) => options.trials * (gain > 0 && stateless ? TIMES_FOR_POWER : 1),
  );
  const arms = [];
  for (const [index, arm] of [...ARMS, ...SIMULATED_ARMS].entries())
    arms.push({
      name: arm.name,
      stack: real[index] && sharesOf(arm, real[index]),
      simulated: await simulateArm(arm, options.simulated),
    });
  return { ...options, arms, ok: arms.every(meetsTarget) };
}

const meetsTarget = ({ stack, simulated }: ArmReport) => simulated.ok && stack?.ok !== false;

export async function simulateArm(arm: Arm, trials: number): Promise<Shares> {
  const random = new RandomStream('faults', arm.name);
  const outcomes = [];
  for (let trial = 0; trial < trials; trial++) outcomes.push(await simulateTrial(arm, random));
  return sharesOf(arm, outcomes);
}

/** False promotions may pass alpha by three standard errors. */
function sharesOf({ gain }: Arm, outcomes: TrialOutcome[]): Shares {
  const share = (field: keyof TrialOutcome) =>
    outcomes.reduce((sum, each) => sum + Number(each[field]), 0) / outcomes.length;
  const promoted = share('isPromoted');
  const withoutFaults = share('isPromotedWithoutFaults');
  const ok =
    gain > 0
      ? withoutFaults - promoted <= MOST_POWER_LOST
      : promoted <= ALPHA + 3 * Math.sqrt(ALPHA / outcomes.length);
  return { promoted, withoutFaults, recounts: share('recounts'), ok };
}

export function formatFaultsBench({ ok, trials, simulated, arms }: FaultsBenchReport): string {
  const cells = ({ promoted, withoutFaults }: Shares) =>
    [promoted, withoutFaults].map((share) => `${(100 * share).toFixed(2)}%`);
  return [
    `Promoted, of ${count(trials)} real trials and ${count(simulated)} simulated ones a row, each on ${CASES} new pass/fail cases unless it says otherwise.`,
    `The better challenger of a stateless grader has ${count(TIMES_FOR_POWER * trials)} real trials.`,
    table(
      ['challenger', 'real', 'without faults', 'simulated', 'without faults', 'recounts'],
      arms.map(({ name, stack, simulated }) => [
        name,
        ...(stack ? cells(stack) : ['', '']),
        ...cells(simulated),
        simulated.recounts.toFixed(2),
      ]),
    ),
    `Targets: an equal challenger within the trial's alpha, ${(100 * ALPHA).toFixed(2)}%, and a better one within ${100 * MOST_POWER_LOST} points of its power without faults.`,
    ...arms.filter((arm) => !meetsTarget(arm)).map(({ name }) => `Missed: ${name}.`),
    ...(ok ? ['Every target is met.'] : []),
  ].join('\n');
}
