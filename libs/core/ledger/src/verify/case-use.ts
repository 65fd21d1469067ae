import {
  type ArenaUse,
  type CaseRole,
  type CaseSetPins,
  contends,
  type Guarantee,
  purposeNamed,
  type RegistrationBody,
  type UsedSet,
  type VerdictBody,
} from '@heldout/contracts';
import { alphaOnSet, nextShare, shareAfterYes, trialAlpha } from '@heldout/decision';
import { sameJson } from '../hashing';
import { WearBook } from '../wear-book';
import { check } from './fault';

const follows = (holds: unknown, otherwise: string) => check(holds, 'BROKEN_HISTORY', otherwise);

/** Counts the use of each case set, so that a receipt cannot understate how worn its cases were. */
export class CaseUse {
  private readonly book = new WearBook();
  private readonly shares = new WeakMap<RegistrationBody, number>();
  private readonly usedReserves = new Set<string>();
  private readonly sets = new Map<string, UsedSet>();
  private hasLeftVersion1 = false;

  get use(): Pick<ArenaUse, 'families' | 'reserves'> {
    const describe = (hash: string) => this.sets.get(hash) ?? { hash, name: '', size: 0 };
    return { families: this.book.familiesOf(describe), reserves: [...this.usedReserves].map(describe) };
  }

  adopt({ families, reserves }: ArenaUse): void {
    this.book.adopt(families);
    for (const { hash } of reserves) this.usedReserves.add(hash);
    for (const set of [...families.flatMap(({ sets }) => sets), ...reserves]) this.sets.set(set.hash, set);
  }

  pin(pins: CaseSetPins): void {
    const { cases } = pins;
    for (const { hash, name, size } of Object.values(pins)) this.sets.set(hash, { hash, name, size });
    for (const earlier of cases?.carries ?? []) this.book.join(cases!.hash, earlier);
  }

  /** Call it before `register`, which charges the trial. */
  checkAlpha(registration: RegistrationBody, { cases }: CaseSetPins): void {
    const { purpose, policy, rule, alpha, trialNumber, budgetShare, guarantee } = registration;
    if (cases && contends(purpose) && rule.version > 1) {
      const wear = this.book.wearOf(cases.hash);
      follows(
        budgetShare === nextShare(wear) && alpha === alphaOnSet(policy, wear),
        "its alpha is not what its set's budget allows",
      );
    } else {
      follows(alpha === trialAlpha(policy, trialNumber), `its alpha is not that of trial ${trialNumber}`);
      follows(budgetShare === undefined, 'it claims a share of a budget that it is not under');
    }
    follows(
      (guarantee && 'notPromised' in guarantee && guarantee.notPromised) ||
        rule.version === 1 ||
        policy.errorControl !== 'per-trial' ||
        !contends(purpose),
      'it does not say what per-trial leaves unpromised',
    );
  }

  register(registration: RegistrationBody, pins: CaseSetPins): void {
    const { caseSet, guarantee = { cases: 'fresh' } } = registration;
    const role = roleOf(registration, pins);
    const pin = pins[role];
    this.checkVersion(registration, pin !== undefined && contends(registration.purpose));
    follows(
      !pin || role !== 'cases' || contends(registration.purpose) || registration.claim !== undefined,
      'it uses the private set outside its budget',
    );
    follows(pin || role !== 'practiceCases', 'its arena has no practice cases');
    follows(
      caseSet?.hash === pin?.hash && caseSet?.size === pin?.size && caseSet?.groups === pin?.groups,
      "it is not on the arena's cases",
    );
    follows(
      sameJson({ ...guarantee, notPromised: undefined }, this.guaranteeOn(role, pin?.hash)),
      'it misstates how its cases were used before',
    );

    if (role === 'reserveCases') {
      follows(pin && !this.usedReserves.has(pin.hash), 'its reserve is missing or was used before');
      this.usedReserves.add(pin!.hash);
    } else if (role === 'cases' && pin) this.shares.set(registration, this.book.countTrial(pin.hash));
  }

  countPromotion(registration: RegistrationBody, verdict: VerdictBody): void {
    const { caseSet } = registration;
    if (caseSet)
      this.book.countPromotion(
        caseSet.hash,
        shareAfterYes(this.shares.get(registration)!, registration, verdict),
      );
  }

  /** Version 1 of the rules had no budget, so going back to it would be a way round that. */
  private checkVersion({ rule }: RegistrationBody, needsBudget: boolean): void {
    this.hasLeftVersion1 ||= rule.version > 1;
    follows(
      rule.version > 1 || !needsBudget || !this.hasLeftVersion1,
      'it goes back to a rule that has no budget for a private set',
    );
  }

  private guaranteeOn(role: CaseRole, hash: string | undefined): Guarantee {
    if (role === 'practiceCases') return { cases: 'practice' };
    if (role === 'reserveCases' || hash === undefined) return { cases: 'fresh' };
    const { trials, promotions } = this.book.wearOf(hash);
    return { cases: 'reused', earlierTrials: trials, earlierPromotions: promotions };
  }
}

function roleOf({ purpose, guarantee }: RegistrationBody, pins: CaseSetPins): CaseRole {
  if (purpose === 'claim' && guarantee?.cases === 'practice') return 'practiceCases';
  return purposeNamed(purpose).takesReserve(pins) ? 'reserveCases' : 'cases';
}
