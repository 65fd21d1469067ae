import { join } from 'node:path';
import {
  assertRetrospective,
  evolve,
  evolveStacked,
  isOverQuota,
  obstacleToStacking,
  retrospect,
  SCREENING_CASES,
  scriptedProposer,
} from '@heldout/agents';
import {
  type ClientFlags,
  connect,
  DEFAULT_DATA_FOLDER,
  EXIT,
  print,
  printError,
  save as saveFile,
} from '@heldout/cli-kit';
import type { Arena } from '@heldout/contracts';
import { OutOfTokens } from '@heldout/gemini';
import { hashText } from '@heldout/ledger';
import { UsageError } from '@heldout/platform';
import {
  type ProposerFlags,
  type ProposerKind,
  proposerKind,
  proposerOf,
  scriptFor,
} from './choose-proposer';
import { describeStep, type Step } from './evolve-output';
import { type Ending, printRun } from './evolve-report';
import { noteHold } from './hold-note';
import { type DraftFileFlags, openDraft } from './open-draft';
import { retrospectPage } from './retrospect-page';
import { openRunFile, stateToUse } from './run-state';

export interface EvolveFlags extends ClientFlags, ProposerFlags, DraftFileFlags {
  generations?: number;
  state?: string;
  fresh?: boolean;
  report?: string;
  stack?: boolean;
  screeningCases?: number;
}

const DEFAULT_GENERATIONS = 5;
const REPORT_CASES = 400;

export async function runEvolve(arenaName: string, flags: EvolveFlags): Promise<void> {
  const kind = proposerKind(flags);
  const client = connect(flags);
  const arena = await client.arena(arenaName);
  if (flags.report !== undefined) assertRetrospective(arena);
  const script = kind === 'scripted' ? scriptFor(arena, flags) : undefined;
  const wanted = flags.generations ?? script?.length ?? DEFAULT_GENERATIONS;
  const file = openRunFile(flags.state ?? join(DEFAULT_DATA_FOLDER, `evolve-${arena.name}-${kind}.json`));
  const state = stateToUse(
    file,
    arena,
    script ? `the script ${hashText(JSON.stringify(script)).slice(0, 8)}` : kind,
    flags,
  );
  const drafter = stacks(arena, kind, flags) ? await openDraft(client, arena, flags) : undefined;
  const save = () => file.save(state);
  const proposer = script ? scriptedProposer(script) : proposerOf(kind, client, arena, flags, state, save);
  process.once('SIGINT', () => {
    printError('Stopped. Run the same command to go on.');
    process.exit(130);
  });

  const evolution = {
    client,
    arena: arena.name,
    proposer,
    generations: wanted,
    progress: state.progress,
    save,
  };
  const sample = { cases: flags.screeningCases ?? SCREENING_CASES, seed: flags.seed ?? state.progress.runId };
  if (!drafter) noteHold(arena);
  const { steps, stop } = await follow(
    drafter ? evolveStacked({ ...evolution, drafter, sample }) : evolve(evolution),
    flags,
  );
  if (!stop) file.save({ ...state, finished: true });

  const { outcomes } = state.progress;
  const ending = stop ?? { kind: outcomes.length < wanted ? 'out-of-ideas' : 'done' };
  const report = flags.report === undefined ? undefined : await retrospect(client, arena.name, REPORT_CASES);
  await printRun(
    client,
    { arena: arena.name, proposer: kind, ending, state, steps, drafter, retrospect: report },
    flags,
  );
  if (report) await saveFile([retrospectPage(arena.name, report)], flags.report!, '--report');
  if (outcomes.length > 0 && outcomes.every((outcome) => outcome === 'invalid'))
    process.exitCode = EXIT.fault;
}

/** Prints each step as it ends. `stop` is a limit that ended the run early, and from which it can go on. */
async function follow(
  run: AsyncIterable<Step>,
  { json }: EvolveFlags,
): Promise<{ steps: Step[]; stop?: Ending }> {
  const steps: Step[] = [];
  try {
    for await (const step of run) {
      steps.push(step);
      if (!json) print(describeStep(step));
      // More trials would only meet the same outage.
      if ('proposal' in step && step.proposal?.status === 'failed') {
        const subject = 'generation' in step ? `Generation ${step.generation}` : "The draft's trial";
        throw new Error(`${subject} failed. Run this again to go on.`);
      }
    }
    return { steps };
  } catch (error) {
    if (error instanceof OutOfTokens) return { steps, stop: { kind: 'token-cap' } };
    if (isOverQuota(error)) return { steps, stop: { kind: 'quota', problem: error.problem } };
    throw error;
  }
}

/** By default it stacks where a trial wears a private set. A script is taken for proposals, not for edits. */
function stacks(arena: Arena, kind: ProposerKind, { stack, draft, screeningCases }: EvolveFlags): boolean {
  const isAskedFor = (draft ?? screeningCases) !== undefined;
  if (isAskedFor && stack === false)
    throw new UsageError('--draft and --screening-cases cannot go with --no-stack.');
  if (stack !== undefined || isAskedFor) return stack ?? true;
  if (kind === 'scripted' || !arena.caseSets.cases || arena.policy.rule === 'frontier') return false;
  const obstacle = obstacleToStacking(arena);
  if (obstacle) printError(`Note: every generation spends a trial. ${obstacle}`);
  return !obstacle;
}
