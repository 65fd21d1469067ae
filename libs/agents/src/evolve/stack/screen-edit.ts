import type { HeldoutClient } from '@heldout/client';
import type { Arena, NewProposal } from '@heldout/contracts';
import { patchBetween } from '@heldout/ledger';
import { nameFor } from '../proposer';
import { compare, guardrailBrokenIn, type Sample } from './compare';
import { type Draft, type Edit, withEdit } from './draft';
import { afterDropping, afterKeeping, isWorthKeeping } from './stacking';

/** Lays an edit over the draft and keeps it or not, by practice cases alone. Throws if the gate finds it invalid. */
export async function screenEdit(
  client: HeldoutClient,
  arena: Arena,
  draft: Draft,
  proposed: NewProposal,
  sample: Sample,
): Promise<Draft> {
  const { strategy } = await client.dryRun(arena.name, {
    ...proposed,
    parent: proposed.parent ?? draft.strategy.id,
  });
  const { params, files, blobs } = patchBetween(draft.strategy, strategy);
  const { name, hypothesis } = proposed;
  const noting = (result: Pick<Edit, 'outcome' | 'gain' | 'objection'>) =>
    withEdit(draft.edits, {
      name: name ?? nameFor('edit', strategy.id),
      strategy: strategy.id,
      changedKnobs: params,
      changedFiles: Object.keys({ ...files, ...blobs }),
      hypothesis: typeof hypothesis === 'string' ? { reasoning: hypothesis } : (hypothesis ?? {}),
      ...result,
    });
  const dropped = (gain: Edit['gain'], objection?: string): Draft => ({
    ...draft,
    stack: afterDropping(draft.stack),
    edits: noting({ outcome: 'dropped', gain, objection }),
  });
  if (strategy.id === draft.strategy.id) return dropped(null, 'It changes nothing in the draft.');

  const overDraft = await compare(client, arena, { champion: draft.strategy, challenger: strategy }, sample);
  if (!isWorthKeeping(draft.stack, overDraft)) return dropped(overDraft.gain);

  const overChampion =
    draft.strategy.id === arena.champion.id
      ? overDraft
      : await compare(client, arena, { champion: arena.champion, challenger: strategy }, sample);
  // One edit that breaks a guardrail would have every later draft refused.
  const broken = await guardrailBrokenIn(client, arena, overChampion);
  if (broken) {
    const where = broken.slice === undefined ? '' : ` in the slice ${broken.slice}`;
    return dropped(overDraft.gain, `It breaks the guardrail on ${broken.metric}${where}.`);
  }
  const stack = afterKeeping(draft.stack, overDraft, overChampion.gain);
  return { ...draft, strategy, stack, edits: noting({ outcome: 'kept', gain: overDraft.gain }) };
}
