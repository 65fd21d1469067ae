import {
  type ClientFlags,
  connect,
  printError,
  printResult,
  wholeNumber,
  withClientFlags,
} from '@heldout/cli-kit';
import { type Arena, balancesClasses, isPairwise, wayNamed } from '@heldout/contracts';
import { describeForecast, forecast, hasForecast, MOST_PILOT_CASES, NO_FORECAST } from '@heldout/forecast';
import { UsageError } from '@heldout/platform';
import type { Command } from 'commander';
import { planInput } from './plan-input';
import { adviceOn, repeatabilityOf } from './repeatability';
import { runPilot } from './run-pilot';

const DEFAULT_PILOT_CASES = 30;
/** A pilot should expect this many cases of the rarest class. */
const CASES_OF_A_CLASS = 8;

export function addPlan(program: Command): void {
  withClientFlags(program.command('plan <arena>'))
    .description('run the champion against itself, and forecast what a trial can detect and will cost')
    .option(
      '--cases <n>',
      `how many to run; default: ${DEFAULT_PILOT_CASES}, or more to meet a rare class`,
      wholeNumber(2, MOST_PILOT_CASES),
    )
    .option('--way <name>', "which of the policy's ways to forecast; default: the first")
    .action(plan);
}

async function plan(name: string, flags: ClientFlags & { cases?: number; way?: string }): Promise<void> {
  const client = connect(flags);
  const arena = await client.arena(name);
  if (!hasForecast(arena.policy)) throw new UsageError(NO_FORECAST);
  const way = wayNamed(arena.policy, flags.way);
  if (flags.way !== undefined && !way) throw new UsageError(`The arena's policy has no way "${flags.way}".`);
  if (process.stderr.isTTY) printError('Running the pilot, and then simulating trials…');
  const pilot = await runPilot(client, arena, flags.cases ?? usualPilotCases(arena));
  const repeatability = await repeatabilityOf(client, arena, pilot.pilot);
  // The pilot spent evaluator calls, and trials may have worn the set while it ran.
  const { input, notes } = planInput(await client.arena(name), pilot, way);
  const result = { ...forecast(input), repeatability, notes: [...notes, ...adviceOn(repeatability)] };
  printResult(flags, result, () =>
    [describeForecast(result, { showsPilot: !isPairwise(arena.config) }), ...result.notes].join('\n\n'),
  );
}

function usualPilotCases({ config, slices }: Arena): number {
  const rarest = balancesClasses(config) ? Math.min(1, ...Object.values(slices)) : 1;
  return Math.min(MOST_PILOT_CASES, Math.max(DEFAULT_PILOT_CASES, Math.ceil(CASES_OF_A_CLASS / rarest)));
}
