import type { ArenaUse, Policy, UsedSet, Wear } from '@heldout/contracts';
import { afterPromotion, afterTrial, nextShare, shareLeft, trialAlpha } from '@heldout/decision';
import { WearBook } from './wear-book';

/** Products of the same shares in another order may differ in their last bits. */
const ROUNDING = 1 + 1e-9;

/** Whether `later` has forgotten nothing that `earlier` had used. */
export function includesUse(later: ArenaUse, earlier: ArenaUse): boolean {
  const book = new WearBook();
  book.adopt(later.families);
  const isWornAtLeast = (wear: Wear, was: Wear) =>
    wear.trials >= was.trials &&
    wear.promotions >= was.promotions &&
    shareLeft(wear) <= shareLeft(was) * ROUNDING;
  return (
    later.trials >= earlier.trials &&
    earlier.families.every(({ sets, wear }) =>
      sets.every(({ hash }) => isWornAtLeast(book.wearOf(hash), wear)),
    ) &&
    earlier.reserves.every(({ hash }) => later.reserves.some((reserve) => reserve.hash === hash))
  );
}

/** What an export shows, with the sets that the restored arena has loaded or joined since. */
export function withLaterUse(present: ArenaUse, later: ArenaUse): ArenaUse {
  const book = new WearBook();
  book.adopt(present.families);
  book.adopt(later.families);
  const sets = new Map(
    [...later.families, ...present.families].flatMap(({ sets }) => sets.map((set) => [set.hash, set])),
  );
  return { ...later, families: book.familiesOf((hash) => sets.get(hash)!) };
}

export interface Estimate {
  trials: number;
  promotions: number;
  /** The reserve, unless it is known to be untouched. */
  reserve?: UsedSet;
}

/** Nobody knows which set the lost trials ran on, so they wear every one. */
export function withEstimatedUse(present: ArenaUse, policy: Policy, estimate: Estimate): ArenaUse {
  const { trials, reserve } = estimate;
  let { alphaSpent } = present;
  for (let lost = 1; lost <= trials; lost++) alphaSpent += trialAlpha(policy, present.trials + lost);
  const isNew = reserve && !present.reserves.some(({ hash }) => hash === reserve.hash);
  return {
    trials: present.trials + trials,
    alphaSpent,
    families: present.families.map(({ sets, wear }) => ({ sets, wear: wornBy(wear, estimate) })),
    reserves: isNew ? [...present.reserves, reserve] : present.reserves,
  };
}

/**
 * Their order is lost too. Each refusal costs the next trial less than the one before it did, so the dearest order
 * gives each to the stretch between promotions that has had the fewest.
 */
function wornBy(before: Wear, { trials, promotions }: Estimate): Wear {
  const stretches = promotions + 1;
  const refusals = trials - promotions;
  const evenly = Math.floor((refusals + before.sincePromotion) / stretches);
  const inFirst = promotions === 0 ? refusals : Math.max(0, evenly - before.sincePromotion);
  let wear = before;
  let left = refusals;
  for (let stretch = 0; stretch < stretches; stretch++) {
    const here = stretch === 0 ? inFirst : Math.ceil(left / (stretches - stretch));
    for (let refusal = 0; refusal < here; refusal++) wear = afterTrial(wear);
    left -= here;
    if (stretch < promotions) wear = afterPromotion(afterTrial(wear), nextShare(wear));
  }
  return wear;
}
