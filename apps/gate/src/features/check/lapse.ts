import { GateError, type RegistrationBody } from '@heldout/contracts';
import { whyPassLapsed } from '@heldout/ledger';
import type { Transaction } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';

/**
 * Why the check with this registration can no longer be promoted. The reign counts, and not only the strategy: otherwise
 * a job that is run again could undo a rollback.
 */
export async function whyLapsed(
  db: Transaction,
  state: ArenaState,
  registrationHash: string,
): Promise<string | undefined> {
  const { seq, body } = await db.entry.findUniqueOrThrow({ where: { hash: registrationHash } });
  if (seq < state.championSeq) return 'the champion has changed';
  return whyPassLapsed(JSON.parse(body) as RegistrationBody, state);
}

export async function assertNotLapsed(
  db: Transaction,
  state: ArenaState,
  registrationHash: string,
): Promise<void> {
  const lapse = await whyLapsed(db, state, registrationHash);
  if (lapse)
    throw new GateError('WRONG_STATE', `The check passed, but since then ${lapse}.`, {
      hint: 'Check the strategy again, and promote the new receipt.',
    });
}
