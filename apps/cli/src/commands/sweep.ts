import type { HeldoutClient } from '@heldout/client';
import { LIMITS, type NewSweep, type Sweep } from '@heldout/contracts';

import { UsageError } from '@heldout/platform';
import type { Command } from 'commander';
import {
  repeated,
  splitAssignments,
  type StrategyFlags,
  strategyPatchOf,
  valueOf,
  wholeNumber,
  withStrategyFlags,
} from '../arguments';
import { withCodeNamed } from '../code-file';
import { type ClientFlags, connect, withClientFlags } from '../connect';
import { EXIT } from '../exit';
import { print, printError, printResult } from '../output/print';
import { describeSweep, ranked } from '../output/sweep';
import { awaitOutcome, awaitOwnSweep, describeOutcome, exitCodeOf } from '../verdicts';

interface SweepFlags extends ClientFlags, StrategyFlags {
  grid?: string[];
  cases: number;
  seed?: string;
  traces?: boolean;
  submitBest?: boolean;
  wait: boolean;
}

export function addSweep(program: Command): void {
  withClientFlags(withStrategyFlags(program.command('sweep <arena>')))
    .description('score strategies beside the champion on the same practice cases; Ctrl-C cancels it')
    .option('--grid <KNOB=A,B,…>', 'try each value; several grids combine (repeatable)', repeated)
    .option('--cases <n>', 'how many cases', wholeNumber(1, LIMITS.sweepCases), 1000)
    .option('--seed <seed>', 'the same seed gives the same cases')
    .option('--traces', "keep each case's trace")
    .option('--submit-best', 'send the winner to a trial on fresh cases, and exit as submit does')
    .option('--no-wait', 'print its id and leave it running')
    .action(runSweep);
}

async function runSweep(arena: string, flags: SweepFlags): Promise<void> {
  if (flags.submitBest && !flags.wait) throw new UsageError('--submit-best cannot go with --no-wait.');
  const request = requestOf(flags);
  const client = connect(flags);
  request.strategies = await Promise.all(
    (request.strategies ?? []).map((patch) => withCodeNamed(client, arena, patch)),
  );
  request.gridFiles &&= (await withCodeNamed(client, arena, { files: request.gridFiles })).files;
  const started = await client.startSweep(arena, request);
  if (!flags.wait) {
    printResult(flags, started, ({ id }) => id);
    return;
  }

  const sweep = await awaitOwnSweep(client, started.id);
  await (flags.submitBest && sweep.status === 'done'
    ? submitBest(client, sweep, flags)
    : reportSweep(client, sweep, flags));
}

export async function reportSweep(client: HeldoutClient, sweep: Sweep, flags: ClientFlags): Promise<void> {
  const { metrics } = await client.arena(sweep.arena);
  printResult(flags, sweep, () => describeSweep(sweep, metrics));
  if (sweep.status === 'done') return;
  printError(`heldout: the sweep is ${sweep.status}. ${sweep.cause ?? ''}`);
  process.exitCode = EXIT.fault;
}

/** The best of many is flattered by having been chosen, so only its trial counts. */
async function submitBest(client: HeldoutClient, sweep: Sweep, flags: ClientFlags): Promise<void> {
  const { metrics, champion } = await client.arena(sweep.arena);
  const { name, strategy } = ranked(sweep, metrics)[0]!;
  if (!flags.json) print(`${describeSweep(sweep, metrics)}\n`);
  if (strategy.id === champion.id) {
    printResult(
      flags,
      { ...sweep, proposal: null },
      () => 'The champion ranks first, so nothing was submitted.',
    );
    process.exitCode = EXIT.refused;
    return;
  }
  const hypothesis = `It ranked first of ${sweep.results.length} in sweep ${sweep.id}.`;
  const proposal = await awaitOutcome(
    client,
    (await client.propose(sweep.arena, { name, parent: strategy.id, hypothesis })).id,
  );
  printResult(flags, { ...sweep, proposal }, () => `${name}, on fresh cases:\n${describeOutcome(proposal)}`);
  process.exitCode = exitCodeOf(proposal);
}

/** The champion goes first, so that every gain is a gain over it. */
function requestOf(flags: SweepFlags): NewSweep {
  const { cases, seed, traces, grid = [], set = [], file = [] } = flags;
  if (grid.length === 0) {
    return {
      cases,
      seed,
      traces,
      strategies: set.length + file.length > 0 ? [{}, strategyPatchOf(flags)] : [{}],
    };
  }

  const axes = splitAssignments([...grid, ...set], '--grid').map(
    ([knob, values], index) =>
      [
        knob,
        (index < grid.length ? values.split(',') : [values]).map((text) => valueOf(text.trim())),
      ] as const,
  );
  return {
    cases,
    seed,
    traces,
    strategies: [{}],
    grid: Object.fromEntries(axes),
    ...(file.length > 0 && { gridFiles: strategyPatchOf({ file }).files }),
  };
}
