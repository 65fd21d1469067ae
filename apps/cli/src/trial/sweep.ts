import {
  awaitOwnSweep,
  type ChangeFlags,
  type ClientFlags,
  connect,
  describeSweep,
  EXIT,
  loadParent,
  PARENT_FLAG,
  printError,
  printResult,
  readChanges,
  repeated,
  sendAhead,
  splitAssignments,
  sweepOverParent,
  valueOf,
  wholeNumber,
  withChangeFlags,
  withClientFlags,
  withCodeNamed,
} from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { gridPatchOf, LIMITS, type NewSweep, type StrategyPatch, type Sweep } from '@heldout/contracts';
import { UsageError } from '@heldout/platform';
import type { Command } from 'commander';
import { submitBest } from './submit-best';

const DEFAULT_CASES = 1000;

interface SweepFlags extends ClientFlags, ChangeFlags {
  grid?: string[];
  cases?: number;
  parent?: string;
  seed?: string;
  repeats?: number;
  traces?: boolean;
  submitBest?: boolean;
  wait: boolean;
}

export function addSweep(program: Command): void {
  withClientFlags(withChangeFlags(program.command('sweep <arena>')))
    .description('score strategies beside the champion on the same practice cases; Ctrl-C cancels it')
    .option('--grid <KNOB=A,B,…>', 'try each value; several grids combine (repeatable)', repeated)
    .option(
      '--cases <n>',
      `default: ${DEFAULT_CASES}, or 1 if all are alike`,
      wholeNumber(1, LIMITS.sweepCases),
    )
    .option(...PARENT_FLAG)
    .option('--seed <seed>', 'the same seed gives the same cases')
    .option(
      '--repeats <n>',
      "seeds to average in each case; default: the config's",
      wholeNumber(1, LIMITS.repeats),
    )
    .option('--traces', "keep each case's text, log and output, which the console shows")
    .option(
      '--submit-best',
      'send the winner, or all that are undominated, to trial, and exit as submit does',
    )
    .option('--no-wait', 'print its id and leave it running')
    .action(runSweep);
}

async function runSweep(arena: string, flags: SweepFlags): Promise<void> {
  if (flags.submitBest && !flags.wait) throw new UsageError('--submit-best cannot go with --no-wait.');
  // Beside a grid, --set is one more axis of it.
  const changes = await readChanges(flags.grid ? { ...flags, set: [] } : flags);
  const request = requestOf(flags, changes.patch);
  const client = connect(flags);
  const described = await client.arena(arena);
  const parent = await loadParent(client, described, flags.parent);
  request.strategies = await Promise.all(
    (request.strategies ?? []).map((patch) => withCodeNamed(client, arena, patch)),
  );
  request.gridFiles &&= (await withCodeNamed(client, arena, gridPatchOf(request))).files;
  await sendAhead(client, arena, changes, flags);
  const started = await client.startSweep(arena, {
    ...sweepOverParent(described, parent, request),
    cases: flags.cases ?? (described.deterministic ? 1 : DEFAULT_CASES),
    repeats: flags.repeats,
  });
  if (!flags.wait) {
    printResult(flags, started, ({ id }) => id);
    return;
  }

  const sweep = { ...(await awaitOwnSweep(client, started.id)), warnings: started.warnings };
  await (flags.submitBest && sweep.status === 'done'
    ? submitBest(client, sweep, parent, flags, changes)
    : reportSweep(client, sweep, flags));
}

export async function reportSweep(client: HeldoutClient, sweep: Sweep, flags: ClientFlags): Promise<void> {
  const arena = await client.arena(sweep.arena);
  printResult(flags, sweep, () => describeSweep(sweep, arena));
  if (sweep.status === 'done') return;
  printError(`heldout: the sweep is ${sweep.status}. ${sweep.cause ?? ''}`);
  process.exitCode = EXIT.fault;
}

/** The champion goes first, so that every gain is a gain over it. */
function requestOf(flags: SweepFlags, patch: StrategyPatch): Omit<NewSweep, 'cases'> {
  const { seed, traces, grid = [], set = [] } = flags;
  const hasFiles = Object.keys({ ...patch.files, ...patch.blobs }).length > 0;
  if (grid.length === 0) {
    return {
      seed,
      traces,
      strategies: set.length > 0 || hasFiles ? [{}, patch] : [{}],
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
    seed,
    traces,
    strategies: [{}],
    grid: Object.fromEntries(axes),
    ...(hasFiles && { gridFiles: patch.files, gridBlobs: patch.blobs, gridReplaceFiles: patch.replaceFiles }),
  };
}
