import type { HeldoutClient } from '@heldout/client';
import { awaitsCap, contends, isUnderway, type Proposal } from '@heldout/contracts';

/** What keeps a proposal waiting, where its progress does not show that. */
export async function whyWaiting(client: HeldoutClient, proposal: Proposal): Promise<string | undefined> {
  if (!isUnderway(proposal) || !contends(proposal.purpose)) return undefined;
  if (proposal.status === 'queued' && (await client.arena(proposal.arena)).metrics.some(awaitsCap))
    return 'Waiting: the gate first runs the champion, to set a cap on each metric that has no max.';
  if (proposal.progress.cases === null)
    return `Waiting: a ${proposal.purpose === 'check' ? 'pass' : 'promotion'} is told at once, and a "no" only when a full run would have ended, so that the time says nothing of the scores.`;
  if (proposal.status !== 'queued') return undefined;
  const { items } = await client.proposals(proposal.arena, { status: 'decided', limit: 1 });
  const heldUntil = items[0]?.heldUntil;
  return (
    heldUntil &&
    `Waiting until ${heldUntil}: the last trial's "no" is held back from proposers, and an earlier start would give it away.`
  );
}
