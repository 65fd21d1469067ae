import type { HeldoutClient } from '@heldout/client';
import { costOfCancelling } from '@heldout/summaries';

/** Read before cancelling, which hides how far it had come. Undefined if it has ended. */
export async function cancellingCost(client: HeldoutClient, proposalId: string): Promise<string | undefined> {
  const proposal = await client.proposal(proposalId);
  if (proposal.status === 'decided' || proposal.status === 'cancelled') return undefined;
  return costOfCancelling(proposal, await client.arena(proposal.arena));
}
