import type { Caller } from '@heldout/contracts';
import type { Database } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';
import { maySee } from '../../base/access/sight';

/** Any hidden trial, even from before a change of policy, could be measured by a count of calls. */
export async function hidesRunsFrom(
  db: Database,
  caller: Caller,
  { name, policy }: ArenaState,
): Promise<boolean> {
  if (maySee(caller, true)) return false;
  return (
    policy.feedback === 'verdict' ||
    (await db.run.count({ where: { arenaName: name, hidden: true }, take: 1 })) > 0
  );
}
