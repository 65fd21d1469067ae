import { Injectable } from '@nestjs/common';
import { type ArenaUse, type Caller, GateError, type NewReview } from '@heldout/contracts';
import { includesUse, withEstimatedUse, withLaterUse } from '@heldout/ledger';
import { recordUse, useOf } from '../../arenas/case-sets/recorded-use';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { actorOf } from '../../base/access/reach';

const unfit = (why: string) =>
  new GateError('WRONG_STATE', why, {
    field: 'later',
    hint: 'Give the last export that was made before the restore, or give "heldout review arenas" the number of lost trials, which may be 0.',
  });

/** Charges a restored arena for the trials that its backup lacks, and opens it again. */
@Injectable()
export class ReviewsService {
  constructor(private readonly locks: ArenaLocks) {}

  review(caller: Caller, name: string, review: NewReview): Promise<void> {
    return this.locks.with(name, async (arena) => {
      if (arena.state.shutSeq === null) await assertMayAdd(review, arena);
      const use = await useAfter(review, arena);
      await arena.append('reopening', { use, lostHead: review.later?.head ?? null, by: actorOf(caller) });
      await recordUse(arena.tx, name, use);
      await arena.recount({ trials: use.trials, alphaSpent: use.alphaSpent });
      await arena.setShutBy(null);
    });
  }
}

/** An estimate only adds, so one that was too low can be raised. An export would not know of the trials since. */
async function assertMayAdd({ later }: NewReview, { tx, state }: LockedArena): Promise<void> {
  const wasRestored = (await tx.entry.count({ where: { arenaName: state.name, kind: 'restore' } })) > 0;
  if (wasRestored && !later) return;
  throw new GateError('WRONG_STATE', `The arena "${state.name}" awaits no review.`, {
    hint: wasRestored
      ? 'To charge it for more, give "heldout review arenas" the trials that are still missing.'
      : '"heldout review" lists those that do.',
  });
}

async function useAfter(review: NewReview, { tx, state }: LockedArena): Promise<ArenaUse> {
  const { later, lostTrials: trials = 0, lostPromotions: promotions = 0, reserveUnused } = review;
  const present = await useOf(tx, state);
  const pin = reserveUnused ? undefined : state.caseSets.reserveCases;
  const reserve = pin && { hash: pin.hash, name: pin.name, size: pin.size };
  if (!later) return withEstimatedUse(present, state.policy, { trials, promotions, reserve });
  const known = await tx.entry.findFirst({
    where: { arenaName: state.name, hash: later.head },
    select: { seq: true },
  });
  if (known && known.seq >= state.shutSeq!)
    throw unfit('The export was made after the restore, so it shows nothing that was lost.');
  if (known)
    throw unfit('The export has no entry that the backup lacks, so it may be older than what was lost.');
  const use = withLaterUse(present, later.use);
  if (!includesUse(use, present)) throw unfit('The export lacks trials that the backup has.');
  // No export shows what was spent after it.
  return withEstimatedUse(use, state.policy, { trials: 0, promotions: 0, reserve });
}
