import type { Drafter, Retrospect } from '@heldout/agents';
import { describeDiff, printResult } from '@heldout/cli-kit';
import { describeUsage } from '@heldout/cli-kit/models';
import type { HeldoutClient } from '@heldout/client';
import type { Problem } from '@heldout/contracts';
import { diffStrategies } from '@heldout/ledger';
import { describeDraft, reportOnDraft } from './draft-output';
import { describeFrontier, type Step, summaryOf } from './evolve-output';
import { describeRetrospect } from './retrospect-page';
import type { RunState } from './run-state';

const ENDINGS = {
  done: '',
  'out-of-ideas': 'The proposer has nothing more to propose.',
  'token-cap': 'Another call could pass --max-tokens. Raise it, and the run goes on.',
  quota: 'Nothing is lost: once the gate allows more, the same command goes on.',
};

export interface Ending {
  kind: keyof typeof ENDINGS;
  /** The gate's own words, if it stopped the run. */
  problem?: Problem;
}

interface Run {
  arena: string;
  proposer: string;
  ending: Ending;
  state: RunState;
  steps: Step[];
  drafter: Drafter | undefined;
  retrospect: Retrospect | undefined;
}

/** What a run of `evolve` came to. */
export async function printRun(client: HeldoutClient, run: Run, flags: { json?: boolean }): Promise<void> {
  const { arena, proposer, ending, state, steps, drafter, retrospect } = run;
  const { firstChampion, usage } = state;
  const { outcomes, trials } = state.progress;
  const { champion, policy } = await client.arena(arena);
  const diff = diffStrategies(await client.strategy(firstChampion), champion);
  const frontier = policy.rule === 'frontier' ? await client.frontier(arena) : undefined;
  const draft = drafter && reportOnDraft(drafter);
  const report = {
    arena,
    proposer,
    ending: ending.kind,
    problem: ending.problem,
    outcomes,
    firstChampion,
    champion,
    diff,
    frontier,
    usage,
    retrospect,
    generations: steps.filter((step) => 'generation' in step),
    ...(draft && { draft, trialOutcomes: trials, trials: steps.filter((step) => !('generation' in step)) }),
  };
  printResult(flags, report, () =>
    [
      ending.problem && [ending.problem.detail, ending.problem.hint].join(' '),
      ENDINGS[ending.kind],
      summaryOf(outcomes, 'generation'),
      draft && summaryOf(trials, 'trial'),
      draft?.gain && describeDraft(draft),
      frontier
        ? describeFrontier(frontier)
        : `Champion since the first: ${describeDiff(diff) || 'unchanged'}`,
      retrospect && describeRetrospect(retrospect),
      usage.calls > 0 && describeUsage(usage),
    ]
      .filter(Boolean)
      .join('\n'),
  );
}
