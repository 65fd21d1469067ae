import { join } from 'node:path';
import {
  evolve,
  geminiProposer,
  type Generation,
  type Proposer,
  scriptedProposer,
  SEARCH_DEFAULTS,
  searchProposer,
} from '@heldout/agents';
import type { HeldoutClient } from '@heldout/client';
import type { Arena, NewProposal } from '@heldout/contracts';
import { OutOfTokens } from '@heldout/gemini';
import { diffStrategies, hashText } from '@heldout/ledger';
import { setting, UsageError } from '@heldout/platform';
import { type ClientFlags, connect } from '../connect';
import { DEMO_CHALLENGERS } from '../demo/play';
import { EXIT } from '../exit';
import { counted } from '../output/numbers';
import { print, printError, printResult } from '../output/print';
import { describeDiff } from '../output/receipt';
import { DEFAULT_DATA_FOLDER } from '../servers/defaults';
import { describeFrontier, describeGeneration, summaryOf } from './evolve-output';
import type { ModelFlags } from './model-flags';
import { describeUsage, meteredGemini } from './models';
import { freshProgress, RunFile, type RunState } from './run-state';
import { readScript } from './script';

export interface EvolveFlags extends ClientFlags, ModelFlags {
  generations?: number;
  proposer?: 'gemini' | 'search' | 'scripted';
  script?: string;
  candidates?: number;
  cases?: number;
  seed?: string;
  state?: string;
  fresh?: boolean;
}

const DEFAULT_GENERATIONS = 5;
/** Its calls may cost money, and a generation makes eleven for each of these. */
const CASES_FOR_AN_EVALUATOR = 50;

const ENDINGS = {
  done: '',
  'out-of-ideas': 'The proposer has nothing more to propose.',
  'token-cap': 'Another call could pass --max-tokens. Raise it, and the run goes on.',
};

export async function runEvolve(arenaName: string, flags: EvolveFlags): Promise<void> {
  const kind = proposerKind(flags);
  const client = connect(flags);
  const arena = await client.arena(arenaName);
  const script = kind === 'scripted' ? scriptFor(arena, flags) : undefined;
  const wanted = flags.generations ?? script?.length ?? DEFAULT_GENERATIONS;
  const file = new RunFile(flags.state ?? join(DEFAULT_DATA_FOLDER, `evolve-${arena.name}-${kind}.json`));
  const state = stateToUse(
    file,
    arena,
    script ? `the script ${hashText(JSON.stringify(script)).slice(0, 8)}` : kind,
    flags,
  );
  const save = () => file.save(state);
  const proposer = script ? scriptedProposer(script) : proposerOf(kind, client, arena, flags, state, save);
  process.once('SIGINT', () => {
    printError('Stopped. Run the same command to go on.');
    process.exit(130);
  });

  const generations: Generation[] = [];
  let ending: keyof typeof ENDINGS;
  try {
    for await (const ended of evolve({
      client,
      arena: arena.name,
      proposer,
      generations: wanted,
      progress: state.progress,
      save,
    })) {
      generations.push(ended);
      if (!flags.json) print(describeGeneration(ended));
      // More trials would only meet the same outage.
      if (ended.proposal?.status === 'failed')
        throw new Error(`Generation ${ended.generation} failed. Run this again to go on.`);
    }
    ending = state.progress.outcomes.length < wanted ? 'out-of-ideas' : 'done';
    file.save({ ...state, finished: true });
  } catch (error) {
    if (!(error instanceof OutOfTokens)) throw error;
    ending = 'token-cap';
  }

  const { champion, policy } = await client.arena(arena.name);
  const diff = diffStrategies(await client.strategy(state.firstChampion), champion);
  const frontier = policy.rule === 'frontier' ? await client.frontier(arena.name) : undefined;
  const { outcomes } = state.progress;
  const report = {
    arena: arena.name,
    proposer: kind,
    ending,
    outcomes,
    firstChampion: state.firstChampion,
    champion,
    diff,
    frontier,
    usage: state.usage,
    generations,
  };
  printResult(flags, report, () =>
    [
      ENDINGS[ending],
      summaryOf(outcomes),
      frontier
        ? describeFrontier(frontier)
        : `Champion since the first: ${describeDiff(diff) || 'unchanged'}`,
      state.usage.calls > 0 && describeUsage(state.usage),
    ]
      .filter(Boolean)
      .join('\n'),
  );
  if (outcomes.length > 0 && outcomes.every((outcome) => outcome === 'invalid'))
    process.exitCode = EXIT.fault;
}

function proposerKind({ proposer, script, replay, record, models, candidates, cases, seed }: EvolveFlags) {
  const wantsSearch = (candidates ?? cases ?? seed) !== undefined;
  const wantsModel = Boolean(replay ?? record ?? models);
  const kind =
    proposer ??
    (script ? 'scripted' : wantsModel || (!wantsSearch && setting('GEMINI_API_KEY')) ? 'gemini' : 'search');
  if (script && kind !== 'scripted') throw new UsageError('--script goes with --proposer scripted.');
  if (wantsModel && kind !== 'gemini')
    throw new UsageError('--models, --record and --replay go with --proposer gemini.');
  if (wantsSearch && kind !== 'search')
    throw new UsageError('--candidates, --cases and --seed go with --proposer search.');
  return kind;
}

function stateToUse(file: RunFile, arena: Arena, kind: string, { fresh }: EvolveFlags): RunState {
  const subject = `${kind} on ${arena.name}, opened ${arena.createdAt}`;
  const stopped = file.unfinished();
  if (!stopped || fresh)
    return {
      v: 1,
      subject,
      firstChampion: arena.champion.id,
      finished: false,
      progress: freshProgress(),
      usage: { calls: 0, tokens: 0 },
    };
  if (stopped.subject !== subject)
    throw new UsageError(
      `${file.path} holds a stopped run of ${stopped.subject}. Add --fresh, or name another --state.`,
    );
  printError(`Going on after ${counted(stopped.progress.outcomes.length, 'generation')}, from ${file.path}.`);
  // A call that the stop cut off may have been billed in full.
  stopped.usage.tokens += stopped.usage.atStake ?? 0;
  delete stopped.usage.atStake;
  return stopped;
}

function proposerOf(
  kind: string,
  client: HeldoutClient,
  arena: Arena,
  flags: EvolveFlags,
  state: RunState,
  save: () => void,
): Proposer {
  if (kind === 'gemini')
    return geminiProposer(client, meteredGemini(flags, state.usage, '--proposer search needs no key.', save));

  const {
    candidates = SEARCH_DEFAULTS.candidates,
    cases = arena.domain === 'external' ? CASES_FOR_AN_EVALUATOR : SEARCH_DEFAULTS.cases,
    seed = state.progress.runId,
  } = flags;
  return searchProposer(client, { candidates, cases, seed });
}

function scriptFor(arena: Arena, { script }: EvolveFlags): NewProposal[] {
  if (script) return readScript(script);
  if (arena.domain === 'causal') return DEMO_CHALLENGERS;
  throw new UsageError('--proposer scripted needs --script FILE.');
}
