import { askFirst, type ClientFlags, connect, printError, unlessMissing } from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { beatChampion } from '@heldout/contracts';
import { costOfReplicating, replicatesOnReserve } from '@heldout/summaries';
import { awaitClaim, reportClaim } from './outcome';

export interface ReplicateFlags extends ClientFlags {
  yes?: boolean;
}

export async function replicatePromotion(receiptId: string, flags: ReplicateFlags): Promise<void> {
  const client = connect(flags);
  // The gate's refusal says what to do with a claim's id, which a failed look-up would not.
  const receipt = await unlessMissing(client.receipt(receiptId));
  if (receipt && beatChampion(receipt.body.verdict)) await tellCost(client, receipt.arena, flags);
  reportClaim(flags, await awaitClaim(client, (await client.replicatePromotion(receiptId)).id));
}

export async function replicateClaim(id: string, flags: ReplicateFlags): Promise<void> {
  const client = connect(flags);
  const { arena, status } = await client.claim(id);
  if (status === 'decided') await tellCost(client, arena, flags);
  await client.actOnClaim(id, 'replication', undefined);
  reportClaim(flags, await awaitClaim(client, id));
}

async function tellCost(client: HeldoutClient, name: string, flags: ReplicateFlags): Promise<void> {
  if ((await client.obstacles(name)).replicate !== null) return;
  const arena = await client.arena(name);
  if (replicatesOnReserve(arena)) await askFirst(costOfReplicating(arena), flags);
  else printError(costOfReplicating(arena));
}
