import { type Caller, GateError } from '@heldout/contracts';
import type { Transaction } from '@heldout/store';
import { counted } from '@heldout/wording';
import { loadedSet } from '../../arenas/case-sets/set-rows';
import type { ArenaState } from '../../arenas/state/arena-state';

const DAY_MS = 24 * 3600 * 1000;
/** An admin could make more tokens, so its limit is only against a loop gone wrong, and spares a set's last trials. */
const LEAST_FOR_AN_ADMIN = 20;

/** Every trial wears a private set, a cancelled one too, so no one token may use them all up in a day. */
export async function checkDailyLimit(db: Transaction, caller: Caller, state: ArenaState): Promise<void> {
  const { maxTrials, maxDailyTrials } = state.policy;
  const set = await loadedSet(db, state, 'cases');
  if (!set || (maxDailyTrials ?? maxTrials ?? null) === null) return;

  const arenaName = state.name;
  const begun = await db.run.count({
    where: {
      arenaName,
      ownerId: caller.id,
      kind: 'trial',
      createdAt: { gt: new Date(Date.now() - DAY_MS) },
      caseSetId: { in: await idsOfFamily(db, arenaName, set.family) },
    },
  });
  const waiting = await db.proposal.count({
    where: { arenaName, proposerId: caller.id, status: 'queued', trialId: null, claimId: null },
  });
  const limit = maxDailyTrials ?? usualLimit(caller, Math.max(0, maxTrials! - set.trials) + begun);
  if (begun + waiting < limit) return;
  throw new GateError(
    'QUOTA_EXCEEDED',
    `This token has begun or queued ${counted(begun + waiting, 'trial')} on the private set within 24 hours, and may have ${limit}.`,
    { hint: "Screen edits on practice cases meanwhile. An admin can raise the policy's maxDailyTrials." },
  );
}

const usualLimit = ({ role }: Caller, leftADayAgo: number) =>
  Math.max(Math.ceil(leftADayAgo / 2), role === 'admin' ? LEAST_FOR_AN_ADMIN : 0);

async function idsOfFamily(db: Transaction, arenaName: string, family: string): Promise<string[]> {
  return (await db.caseSet.findMany({ where: { arenaName, family }, select: { id: true } })).map(
    ({ id }) => id,
  );
}
