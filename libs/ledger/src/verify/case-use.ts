import type { CaseSetPin, CaseSetPins, Guarantee, RegistrationBody } from '@heldout/contracts';
import { sameJson } from '../hashing';
import { check } from './fault';

/** Beside a private set, the reserve holds the only fresh cases. */
export const takesReserve = (purpose: string, pins: CaseSetPins): boolean =>
  purpose === 'confirmation' || (purpose === 'replication' && pins.cases !== undefined);

/** Counts the use of each case set, so that a receipt cannot understate how worn its cases were. */
export class CaseUse {
  private readonly uses = new Map<string, { earlierTrials: number; earlierPromotions: number }>();
  private readonly usedReserves = new Set<string>();

  register({ purpose, caseSet, guarantee }: RegistrationBody, pins: CaseSetPins): void {
    const isOnReserve = takesReserve(purpose, pins);
    const pin = isOnReserve ? pins.reserveCases : pins.cases;
    check(caseSet?.hash === pin?.hash, 'BROKEN_HISTORY', "it is not on the arena's cases");
    const expected: Guarantee =
      pin && !isOnReserve ? { cases: 'reused', ...this.useOf(pin) } : { cases: 'fresh' };
    check(
      sameJson(guarantee ?? { cases: 'fresh' }, expected),
      'BROKEN_HISTORY',
      'it misstates how its cases were used before',
    );

    if (isOnReserve) {
      check(
        pin && !this.usedReserves.has(pin.hash),
        'BROKEN_HISTORY',
        'its reserve is missing or was used before',
      );
      this.usedReserves.add(pin.hash);
    } else if (pin) this.useOf(pin).earlierTrials++;
  }

  countPromotion({ caseSet }: RegistrationBody): void {
    if (caseSet) this.useOf(caseSet).earlierPromotions++;
  }

  private useOf({ hash }: Pick<CaseSetPin, 'hash'>) {
    if (!this.uses.has(hash)) this.uses.set(hash, { earlierTrials: 0, earlierPromotions: 0 });
    return this.uses.get(hash)!;
  }
}
