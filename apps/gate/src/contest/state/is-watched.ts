import { contends, isScoredOnce, type RegistrationBody } from '@heldout/contracts';
import type { Transaction } from '@heldout/store';
import { hasBlindToken, hasReceiver } from '../../base/access/sight';

/** Whether some token or receiver must not learn how long this trial ran. One that is scored once has no length to hide. */
export async function isWatched(
  db: Transaction,
  arena: string,
  registration: RegistrationBody,
): Promise<boolean> {
  const { purpose, policy } = registration;
  return (
    policy.feedback === 'verdict' &&
    contends(purpose) &&
    !isScoredOnce(registration) &&
    ((await hasBlindToken(db, arena)) || hasReceiver(db, arena))
  );
}
