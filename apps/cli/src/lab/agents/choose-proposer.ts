import { geminiProposer, type Proposer, SEARCH_DEFAULTS, searchProposer } from '@heldout/agents';
import type { ModelFlags } from '@heldout/cli-kit';
import { hasModel, meteredGemini } from '@heldout/cli-kit/models';
import type { HeldoutClient } from '@heldout/client';
import type { Arena, NewProposal } from '@heldout/contracts';
import { showcase } from '@heldout/labs';
import { UsageError } from '@heldout/platform';
import type { RunState } from './run-state';
import { readScript } from './script';

export type ProposerKind = 'gemini' | 'search' | 'scripted';

export interface ProposerFlags extends ModelFlags {
  proposer?: ProposerKind;
  script?: string;
  candidates?: number;
  cases?: number;
  seed?: string;
}

/** Its calls may cost money, and a generation makes eleven for each of these. */
const CASES_FOR_AN_EVALUATOR = 50;

export function proposerKind({
  proposer,
  script,
  replay,
  record,
  models,
  candidates,
  cases,
  seed,
}: ProposerFlags): ProposerKind {
  const wantsSearch = (candidates ?? cases ?? seed) !== undefined;
  const wantsModel = Boolean(replay ?? record ?? models);
  const kind =
    proposer ?? (script ? 'scripted' : wantsModel || (!wantsSearch && hasModel()) ? 'gemini' : 'search');
  if (script && kind !== 'scripted') throw new UsageError('--script goes with --proposer scripted.');
  if (wantsModel && kind !== 'gemini')
    throw new UsageError('--models, --record and --replay go with --proposer gemini.');
  if (wantsSearch && kind !== 'search')
    throw new UsageError('--candidates, --cases and --seed go with --proposer search.');
  return kind;
}

export function proposerOf(
  kind: ProposerKind,
  client: HeldoutClient,
  arena: Arena,
  flags: ProposerFlags,
  state: RunState,
  save: () => void,
): Proposer {
  if (kind === 'gemini')
    return geminiProposer(client, meteredGemini(flags, state.usage, '--proposer search needs no key.', save));

  const usual = arena.searchSize ?? SEARCH_DEFAULTS;
  const {
    candidates = usual.candidates,
    cases = arena.hasEvaluator ? CASES_FOR_AN_EVALUATOR : usual.cases,
    seed = state.progress.runId,
  } = flags;
  return searchProposer(client, { candidates, cases, seed });
}

export function scriptFor(arena: Arena, { script }: ProposerFlags): NewProposal[] {
  if (script) return readScript(script);
  if (arena.domain === showcase.domain) return showcase.challengers;
  throw new UsageError('--proposer scripted needs --script FILE.');
}
