import { type Caller, inTeam, teamOf } from '@heldout/contracts';
import type { ReceiverRow, Transaction } from '@heldout/store';
import { assertReachesAll, operatorOnly, ROOT_ID, teamOfCaller } from '../../base/access/reach';
import { found } from '../../base/not-found';

/** The full name of the receiver that the caller means. Only the operator reaches another team's. */
export function receiverMeant(caller: Caller, said: string): string {
  assertReachesAll(caller);
  const name = inTeam(said, caller.team);
  if (teamOf(name) !== teamOfCaller(caller) && caller.id !== ROOT_ID) throw operatorOnly();
  return name;
}

export async function loadReceiver(db: Transaction, name: string): Promise<ReceiverRow> {
  const row = await db.receiver.findUnique({ where: { name } });
  return found(row, 'receiver', name, 'List the receivers with "heldout notify" or GET /v1/receivers.');
}

/** Ends its pauses, so that all its waiting notifications are due. */
export async function resumeReceiver(tx: Transaction, name: string): Promise<void> {
  await tx.receiver.updateMany({
    where: { name },
    data: { pausedUntil: new Date(0), resumptions: { increment: 1 } },
  });
  await tx.notification.updateMany({
    where: { receiverName: name, status: 'waiting' },
    data: { nextAttemptAt: new Date() },
  });
}
