import type { ArenaUse, UsedSet, Wear } from '@heldout/contracts';
import { afterPromotion, afterTrial, joinWear, nextShare, UNWORN } from '@heldout/decision';

interface Family {
  sets: string[];
  wear: Wear;
}

/** The wear of an arena's private sets, by their hashes. Sets with cases in common are a family, and wear as one. */
export class WearBook {
  private readonly families = new Map<string, Family>();

  wearOf(set: string): Wear {
    return this.familyOf(set).wear;
  }

  join(set: string, other: string): void {
    const family = this.familyOf(set);
    const joining = this.familyOf(other);
    if (family === joining) return;
    family.wear = joinWear(family.wear, joining.wear);
    family.sets.push(...joining.sets);
    for (const member of joining.sets) this.families.set(member, family);
  }

  /** Returns the trial's share of the budget. It has one under any policy, so no change of policy mends a worn set. */
  countTrial(set: string): number {
    const family = this.familyOf(set);
    const share = nextShare(family.wear);
    family.wear = afterTrial(family.wear);
    return share;
  }

  countPromotion(set: string, share: number): void {
    const family = this.familyOf(set);
    family.wear = afterPromotion(family.wear, share);
  }

  /** Takes another account of these sets' wear. Those that are one family here stay one. */
  adopt(families: ArenaUse['families']): void {
    const before = [...new Set(this.families.values())];
    this.families.clear();
    for (const { sets, wear } of families) {
      const family = { sets: sets.map(({ hash }) => hash), wear };
      for (const set of family.sets) this.families.set(set, family);
    }
    for (const { sets } of before) for (const set of sets) this.join(sets[0]!, set);
  }

  /** Every family, with its sets as `describe` gives them. */
  familiesOf(describe: (hash: string) => UsedSet): ArenaUse['families'] {
    return [...new Set(this.families.values())].map(({ sets, wear }) => ({ sets: sets.map(describe), wear }));
  }

  private familyOf(set: string): Family {
    if (!this.families.has(set)) this.families.set(set, { sets: [set], wear: UNWORN });
    return this.families.get(set)!;
  }
}
