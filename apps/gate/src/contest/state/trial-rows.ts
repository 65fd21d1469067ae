import type { RegistrationBody } from '@heldout/contracts';
import type { Count } from '@heldout/decision';
import type { RunRow, Transaction } from '@heldout/store';

export const tallyOf = (trial: Pick<RunRow, 'tally'>): Count => JSON.parse(trial.tally) as Count;

/** A trial is judged by the plan on the ledger, whatever the arena's policy has become since. */
export async function registrationOf(
  db: Transaction,
  trial: Pick<RunRow, 'registrationHash'>,
): Promise<RegistrationBody> {
  const { body } = await db.entry.findUniqueOrThrow({
    where: { hash: trial.registrationHash! },
    select: { body: true },
  });
  return JSON.parse(body) as RegistrationBody;
}
