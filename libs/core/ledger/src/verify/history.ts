import {
  type ArenaUse,
  beatChampion,
  type CaseSetPins,
  casesIn,
  CLAIM_BODIES,
  contends,
  type Details,
  type Entry,
  ENTRY_BODIES,
  type EntryBody,
  type EntryKind,
  publicVerdict,
  type RegistrationBody,
  type StoredStrategy,
} from '@heldout/contracts';
import { confirmationPolicy } from '@heldout/decision';
import type { ZodType } from 'zod';
import { keepsFrontier } from '../frontier-terms';
import { FormerBest, type Win } from '../former-best';
import { sameJson } from '../hashing';
import { includesUse } from '../lost-use';
import { whyPassLapsed } from '../pass-terms';
import { strategyIdsOf } from '../receipt';
import { CaseUse } from './case-use';
import { Claims } from './claims';
import { check, shaped } from './fault';
import { type Citations, Placings } from './placings';
import { checkFormerBest, checkMetrics, policyOfWay } from './trial-terms';

export interface OpenTrial<Side = StoredStrategy> {
  registration: RegistrationBody;
  /** By the names of `strategyIdsOf`. */
  strategies: Record<string, Side>;
  /** Once it has ended, for a deterministic placing. */
  cited?: Citations;
}

type DetailedEntry = Entry & { details?: Details };

type ArenaState<Side> = Pick<EntryBody<'arena'>, 'domain' | 'config' | 'policy'> & {
  champion: Side;
  first: Side;
  caseSets: CaseSetPins;
};

export const isKnownKind = (kind: string): kind is EntryKind => Object.hasOwn(ENTRY_BODIES, kind);

function bodyOf<Kind extends EntryKind>(kind: Kind, entry: Entry): EntryBody<Kind> {
  return shaped(ENTRY_BODIES[kind] as ZodType, entry.body, 'its body') as EntryBody<Kind>;
}

const follows = (holds: unknown, otherwise: string) => check(holds, 'BROKEN_HISTORY', otherwise);

/** Follows an arena through its entries, and checks that each was allowed by those before it. */
export class History<Side extends { id: string }> {
  readonly openTrials = new Map<string, OpenTrial<Side>>();
  private state: ArenaState<Side> | undefined;
  private trials = 0;
  private alphaSpent = 0;
  private placings = new Placings<Side>();
  /** The frontier that each open trial was registered for. */
  private readonly frontierOf = new WeakMap<RegistrationBody, Placings<Side>>();
  private readonly caseUse = new CaseUse();
  private readonly claims = new Claims();
  private readonly formerChampions = new Set<string>();
  /** The checks that have passed in the present reign, by their receipts. */
  private readonly passes = new Map<string, Win>();
  private readonly formerBest = new FormerBest();

  /** `strategy` gives a new object each time, which tells one reign of a strategy from another. */
  constructor(private readonly strategy: (id: string) => Side) {}

  get championId(): string | undefined {
    return this.state?.champion.id;
  }

  get use(): ArenaUse {
    return { trials: this.trials, alphaSpent: this.alphaSpent, ...this.caseUse.use };
  }

  /** Returns the trial that a `verdict` entry ends. */
  apply(entry: DetailedEntry): OpenTrial<Side> | undefined {
    if (this.state) return this.applyTo(this.state, entry);
    follows(entry.kind === 'arena', 'a ledger must open with an "arena" entry');
    const { domain, config, policy, champion } = bodyOf('arena', entry);
    const first = this.strategy(champion);
    this.state = { domain, config, policy, champion: first, first, caseSets: {} };
    this.formerBest.crown(champion);
    return undefined;
  }

  private applyTo(state: ArenaState<Side>, entry: DetailedEntry): OpenTrial<Side> | undefined {
    follows(entry.kind !== 'arena', 'the arena is opened a second time');
    if (Object.hasOwn(CLAIM_BODIES, entry.kind)) {
      bodyOf(entry.kind as EntryKind, entry);
      this.claims.take(entry);
    }
    if (entry.kind === 'verdict') return this.decide(state, entry, bodyOf('verdict', entry));
    const before = { ...state };
    if (entry.kind === 'policy') state.policy = bodyOf('policy', entry).policy;
    if (entry.kind === 'config') {
      ({ config: state.config, caseSets: state.caseSets } = bodyOf('config', entry));
      this.caseUse.pin(state.caseSets);
    }
    if (['policy', 'config'].includes(entry.kind) && !keepsFrontier(before, state))
      this.placings = new Placings();
    if (entry.kind === 'registration') {
      const registration = bodyOf('registration', entry);
      if (registration.claim === undefined) this.register(state, entry.hash, registration);
      else this.registerForClaim(state, entry, registration);
    }
    if (entry.kind === 'abandonment') this.end(entry, bodyOf('abandonment', entry));
    if (entry.kind === 'audit') bodyOf('audit', entry);
    if (entry.kind === 'restore') bodyOf('restore', entry);
    if (entry.kind === 'reopening') this.reopen(bodyOf('reopening', entry));
    if (entry.kind === 'promotion') this.promote(state, bodyOf('promotion', entry));
    if (entry.kind === 'rollback') this.rollBack(state, bodyOf('rollback', entry));
    return undefined;
  }

  private register(state: ArenaState<Side>, hash: string, registration: RegistrationBody): void {
    const { purpose, sides, policy, rule, trialNumber, domain, config } = registration;
    const isConfirmation = purpose === 'confirmation';
    const [champion, expectedPolicy, expectedNumber] = isConfirmation
      ? [
          state.first,
          confirmationPolicy(state.policy, casesIn(state.caseSets.reserveCases ?? { size: 0 })),
          1,
        ]
      : contends(purpose)
        ? [state.champion, policyOfWay(state.policy, registration), ++this.trials]
        : [state.champion, state.policy, 1];
    const isContest = policy.rule === 'frontier';
    follows(isContest === (purpose === 'frontier'), "its purpose is not its rule's");
    follows(
      sides['champion'] === (isContest ? undefined : champion.id),
      'it is not registered against the champion',
    );
    follows(sides['challenger'], 'it has no challenger');
    follows(
      !isConfirmation || sides['challenger'] === state.champion.id,
      'it confirms a strategy that is not the champion',
    );
    follows(
      sameJson(policy, expectedPolicy) && rule.name === policy.rule,
      "it is not under the arena's policy",
    );
    follows(sameJson([domain, config], [state.domain, state.config]), "it is not under the arena's config");
    follows(
      trialNumber === expectedNumber,
      `it calls itself trial ${trialNumber}, but is trial ${expectedNumber}`,
    );
    if (contends(purpose)) this.alphaSpent += registration.alpha;
    checkFormerBest(registration, this.formerBest);
    checkMetrics(registration, state.caseSets);
    this.caseUse.checkAlpha(registration, state.caseSets);
    this.caseUse.register(registration, state.caseSets);
    const known: Record<string, Side> = isContest ? this.placings.rivalsIn(registration) : { champion };
    const strategies = Object.entries(strategyIdsOf(registration)).map(
      ([name, id]) => [name, Object.hasOwn(known, name) ? known[name]! : this.strategy(id)] as const,
    );
    this.openTrials.set(hash, { registration, strategies: Object.fromEntries(strategies) });
    this.frontierOf.set(registration, this.placings);
  }

  private registerForClaim(state: ArenaState<Side>, entry: Entry, registration: RegistrationBody): void {
    const { domain, config, sides } = registration;
    follows(sameJson([domain, config], [state.domain, state.config]), "it is not under the arena's config");
    this.claims.checkPlan(registration, state.policy);
    this.claims.take(entry);
    this.caseUse.register(registration, state.caseSets);
    const strategies = Object.entries(sides).map(([name, id]) => [name, this.strategy(id)] as const);
    this.openTrials.set(entry.hash, { registration, strategies: Object.fromEntries(strategies) });
  }

  private decide(
    state: ArenaState<Side>,
    entry: DetailedEntry,
    verdict: EntryBody<'verdict'>,
  ): OpenTrial<Side> {
    const trial = this.end(entry, verdict);
    const { purpose, sides, rule, config, caseSet } = trial.registration;
    follows(sameJson(verdict.sides, sides), 'its sides are not the registered ones');
    follows(verdict.commit === trial.registration.commit, 'its commit is not the registered one');
    follows(sameJson(verdict.rule, rule), 'its rule is not the registered one');
    follows(sameJson(config, state.config), 'its trial was under an earlier config');
    if (!contends(purpose)) {
      follows(verdict.verdict !== 'promoted', `a ${purpose} cannot promote`);
      return trial;
    }
    follows(
      this.frontierOf.get(trial.registration) === this.placings,
      'its trial was for an earlier frontier',
    );
    follows(
      !beatChampion(verdict.verdict) || verdict.verdict === publicVerdict(trial.registration, 'promoted'),
      `a ${purpose} cannot end as ${verdict.verdict}`,
    );
    follows(
      verdict.verdict === publicVerdict(trial.registration, verdict.verdict),
      'its verdict tells more than promoted or not',
    );
    if (purpose === 'frontier') return this.place(trial, entry, verdict);
    follows(trial.strategies['champion'] === state.champion, 'its trial was against an earlier champion');
    follows(caseSet?.hash === state.caseSets.cases?.hash, 'its trial was on an earlier set of cases');
    if (!beatChampion(verdict.verdict)) return trial;
    this.caseUse.countPromotion(trial.registration, verdict);
    this.claims.notePromotion(entry.hash, trial.registration);
    const win = { registration: trial.registration, means: entry.details?.means };
    if (verdict.verdict === 'promoted') this.crown(state, trial.strategies['challenger']!, win);
    else this.passes.set(entry.hash, win);
    return trial;
  }

  private place(trial: OpenTrial<Side>, entry: Entry, verdict: EntryBody<'verdict'>): OpenTrial<Side> {
    const { registration, strategies } = trial;
    follows(verdict.verdict !== 'promoted', 'a frontier has no champion to promote');
    this.placings.rivalsIn(registration);
    const cited = this.placings.citedBy(registration);
    this.placings.record(entry, verdict, registration.deterministic ? undefined : strategies['challenger']);
    if (verdict.verdict === 'frontier') this.caseUse.countPromotion(registration, verdict);
    return { ...trial, cited };
  }

  private promote(state: ArenaState<Side>, { receipt, from, champion }: EntryBody<'promotion'>): void {
    const passed = this.passes.get(receipt);
    check(passed, 'BROKEN_HISTORY', 'its receipt is no check that passed against the present champion');
    follows(from === state.champion.id, 'it replaces a strategy that is not the champion');
    follows(
      champion === passed.registration.sides['challenger'],
      'it crowns another strategy than the one that passed',
    );
    const lapse = whyPassLapsed(passed.registration, state);
    follows(lapse === undefined, `since its check, ${lapse ?? ''}`);
    this.crown(state, this.strategy(champion), passed);
  }

  private reopen({ use }: EntryBody<'reopening'>): void {
    follows(includesUse(use, this.use), 'it forgets what earlier trials had used');
    ({ trials: this.trials, alphaSpent: this.alphaSpent } = use);
    this.caseUse.adopt(use);
  }

  private rollBack(state: ArenaState<Side>, { from, champion }: EntryBody<'rollback'>): void {
    follows(from === state.champion.id, 'it rolls back a strategy that is not the champion');
    follows(this.formerChampions.has(champion), 'it rolls back to a strategy that was never champion');
    this.crown(state, this.strategy(champion));
  }

  private crown(state: ArenaState<Side>, champion: Side, win?: Win): void {
    this.formerBest.crown(champion.id, win);
    this.formerChampions.add(state.champion.id);
    this.passes.clear();
    state.champion = champion;
  }

  private end(
    entry: Entry,
    { registration, claim }: { registration: string; claim?: string },
  ): OpenTrial<Side> {
    const trial = this.openTrials.get(registration);
    check(trial, 'BROKEN_HISTORY', 'it ends a trial that was never registered, or has already ended');
    follows(claim === trial.registration.claim, 'its claim is not the registered one');
    if (claim !== undefined) this.claims.take(entry);
    this.openTrials.delete(registration);
    return trial;
  }
}
