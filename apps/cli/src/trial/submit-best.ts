import {
  awaitOutcome,
  type Changes,
  type ClientFlags,
  describeOutcome,
  describeSweep,
  EXIT,
  exitCodeOf,
  type Outcome,
  print,
  printResult,
} from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import type { Arena, StoredStrategy, Sweep, SweepResult } from '@heldout/contracts';
import { patchBetween, sameJson } from '@heldout/ledger';
import { ranked } from '@heldout/summaries';

/** The best of many is flattered by having been chosen, so only its trial counts. */
export async function submitBest(
  client: HeldoutClient,
  sweep: Sweep,
  parent: StoredStrategy,
  flags: ClientFlags,
  { patch, commit }: Changes,
): Promise<void> {
  const arena = await client.arena(sweep.arena);
  const isFrontier = arena.policy.rule === 'frontier';
  if (!flags.json) print(`${describeSweep(sweep, arena)}\n`);

  const proposals: Outcome[] = [];
  for (const { name, strategy } of winnersOf(sweep, arena, parent)) {
    const hypothesis = `It ${isFrontier ? 'was undominated among' : 'ranked first of'} ${sweep.results.length} in sweep ${sweep.id}.`;
    // The champion is in the sweep too, with files of its own.
    const hasTheFiles = sameJson([strategy.files, strategy.blobs ?? {}], [patch.files, patch.blobs ?? {}]);
    const { id } = await client.propose(arena.name, {
      name,
      parent: parent.id,
      ...patchBetween(parent, strategy),
      commit: hasTheFiles ? commit : undefined,
      hypothesis,
    });
    const outcome = await awaitOutcome(client, id);
    proposals.push(outcome);
    if (!flags.json)
      print(`${name}${arena.deterministic ? '' : ', on fresh cases'}:\n${describeOutcome(outcome)}`);
  }

  const proposal = proposals.find((each) => exitCodeOf(each) === EXIT.ok) ?? proposals[0] ?? null;
  if (flags.json || !proposal)
    printResult(flags, { ...sweep, proposal, ...(isFrontier && { proposals }) }, () =>
      isFrontier
        ? 'No change is feasible and undominated, so nothing was submitted.'
        : 'The champion ranks first, so nothing was submitted.',
    );
  process.exitCode = proposal ? exitCodeOf(proposal) : EXIT.refused;
}

function winnersOf(sweep: Sweep, arena: Arena, parent: StoredStrategy): SweepResult[] {
  if (arena.policy.rule !== 'frontier')
    return ranked(sweep, arena)
      .slice(0, 1)
      .filter(({ strategy }) => strategy.id !== arena.champion.id);
  return ranked(sweep, arena).filter(
    ({ place, strategy }) => place === 'undominated' && strategy.id !== parent.id,
  );
}
