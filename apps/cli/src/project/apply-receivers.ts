import { GateProblem, type HeldoutClient } from '@heldout/client';
import { isNamed, type Receiver, type ReceiverDeclaration } from '@heldout/contracts';
import { counted } from '@heldout/wording';
import type { WantedReceivers } from './wanted-receivers';

export interface AppliedReceiver {
  receiver: string;
  outcome: ReceiverDeclaration['outcome'] | 'removed' | 'elsewhere';
  changed: string[];
  notes: string[];
}

/** Makes or updates the file's receivers, and removes those that it had before. It can be repeated. */
export async function applyReceivers(
  client: HeldoutClient,
  { receivers, origin }: WantedReceivers,
  { dryRun }: { dryRun?: boolean } = {},
): Promise<AppliedReceiver[]> {
  const present = await client.receivers().catch((error: unknown): Receiver[] => {
    // The admin of a few arenas may still apply a file that has no receivers.
    if (receivers.length === 0 && error instanceof GateProblem && error.problem.status === 403) return [];
    throw error;
  });
  const isOwn = (receiver: Receiver) => receiver.origin.some((mark) => origin.includes(mark));
  const arenas = receivers.some((each) => each.arenas) ? await client.arenas() : [];
  const isKnown = (arena: string) =>
    origin.includes(`arena:${arena}`) || arenas.some(({ name }) => isNamed(name, arena));

  const applied: AppliedReceiver[] = [];
  for (const receiver of receivers) {
    const declaration = await client.declareReceiver(receiver, { dryRun });
    const isTakenOver = present.some((each) => isNamed(each.name, receiver.name) && !isOwn(each));
    const strays = receiver.arenas?.filter((arena) => !isKnown(arena)) ?? [];
    const notes = [
      ...(isTakenOver ? ['it takes the place of a receiver of this name that was set elsewhere'] : []),
      ...strays.map((arena) => `no open arena is named "${arena}" yet`),
    ];
    applied.push({ receiver: receiver.name, ...declaration, notes });
  }
  for (const receiver of present.filter(({ name }) => !receivers.some((each) => isNamed(name, each.name)))) {
    const { name, waiting } = receiver;
    const goes = isOwn(receiver);
    if (goes && !dryRun) await client.removeReceiver(name);
    applied.push({
      receiver: name,
      outcome: goes ? 'removed' : 'elsewhere',
      changed: [],
      notes: goes && waiting > 0 ? [`with ${counted(waiting, 'notification')} that it never got`] : [],
    });
  }
  return applied;
}

export function describeReceivers(receivers: AppliedReceiver[], dryRun = false): string[] {
  return receivers.flatMap(({ receiver, outcome, changed, notes }) => {
    const state = {
      created: dryRun ? 'would be created' : `created. To try it: heldout notify test ${receiver}`,
      changed: `${dryRun ? 'would change' : 'changed'} ${changed.join(', ')}`,
      unchanged: 'up to date',
      removed: dryRun ? 'would be removed' : 'removed',
      elsewhere: 'was set elsewhere, and stays',
    }[outcome];
    return [`receiver ${receiver}: ${state}`, ...notes.map((note) => `  ${note}`)];
  });
}
