import { type Caller, GateError } from '@heldout/contracts';
import type { RunRow, Transaction } from '@heldout/store';
import { foundInReach } from '../../base/access/reach';
import { maySee } from '../../base/access/sight';

/** Trials share the table, and a trial's seed and scores are secret, so the kind is part of the key. */
export async function loadSweep(db: Transaction, caller: Caller, id: string): Promise<RunRow> {
  const row = await db.run.findUnique({ where: { id, kind: 'sweep' } });
  const sweep = foundInReach(caller, row, 'sweep', id, 'A sweep is deleted some time after its end.');
  if (!maySee(caller, sweep.hidden))
    throw new GateError('FORBIDDEN', 'This is a pilot on private cases.', {
      hint: "Use an admin's token.",
    });
  return sweep;
}
