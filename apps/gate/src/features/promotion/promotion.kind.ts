import { policyUnder, type RegistrationBody, wayNamed } from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { CaseSetRow, ProposalRow, Transaction } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import type { ArenaState } from '../../arenas/state/arena-state';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { loadStrategies } from '../../arenas/strategies/strategy-rows';
import type { Change, Decided, Intake, Terms, TrialKind } from '../../contest/kinds/trial-kind';
import { TrialKinds } from '../../contest/kinds/trial-kinds';
import { challengeTerms } from '../../contest/trials/challenge-terms';
import { formerBestIn } from './former-champions';

/** A challenger against the champion, whose place it takes if it wins. */
@Injectable()
export class PromotionKind implements TrialKind {
  readonly purpose = 'promotion';
  readonly restartsOn: Change[] = ['champion', 'frontier', 'policy', 'cases', 'config'];
  readonly intake: Intake = {
    followsRule: true,
    isBeyondChampion: false,
    needsClearPredictions: false,
    baseOf: ({ champion }) => champion,
    repeatsOf: () => Promise.resolve({ outlasting: [] }),
  };

  constructor(
    private readonly domains: DomainRegistry,
    kinds: TrialKinds,
  ) {
    kinds.register(this);
  }

  whyCancel(
    _: Transaction,
    { champion, policy }: ArenaState,
    { strategyId, way }: ProposalRow,
  ): Promise<string | undefined> {
    if (strategyId === champion.id)
      return Promise.resolve('Its strategy became the champion while it waited.');
    const hasLostItsWay = way !== null && !wayNamed(policy, way);
    return Promise.resolve(hasLostItsWay ? `The policy no longer has the way "${way}".` : undefined);
  }

  /** A prediction is about the change from the parent, so a parent that is not the champion runs too. */
  async terms(
    db: Transaction,
    state: ArenaState,
    proposal: ProposalRow,
    set: CaseSetRow | null,
  ): Promise<Terms> {
    const { parentId, strategyId } = proposal;
    const way = wayNamed(state.policy, proposal.way);
    const primary = this.domains.get(state.domain).metrics(state.config)[0]!.name;
    const policy = policyUnder(state.policy, way, primary);
    const terms = await challengeTerms(db, this.domains, state, { proposal, set, policy });
    const guarded = policy.guardrails.map(({ metric }) => metric);
    const former = way && (await formerBestIn(db, state.name)).termsFor(guarded, strategyId);
    const needsParent = terms.predictions && ![state.champion.id, strategyId].includes(parentId);
    return {
      ...terms,
      ...(way && { way: way.name, primary }),
      ...former,
      sides: {
        champion: state.champion.id,
        challenger: strategyId,
        ...(needsParent && { parent: parentId }),
        ...former?.sides,
      },
    };
  }

  isOvertaken({ champion }: ArenaState, { sides }: RegistrationBody): boolean {
    return champion.id !== sides['champion'];
  }

  async follow(
    arena: LockedArena,
    { trial, registration, entry, details }: Decided,
  ): Promise<Change | undefined> {
    const isPromoted = entry.body['verdict'] === 'promoted';
    if (isPromoted) {
      const [challenger] = await loadStrategies(arena.tx, [registration.sides['challenger']!]);
      await arena.crown(challenger!, entry, arena.state.championSeq);
    }
    const { primary = registration.metrics[0]!.name } = registration;
    if (!trial.hidden)
      await arena.noteChampionScore(details.means[isPromoted ? 'challenger' : 'champion']![primary]!);
    return isPromoted ? 'champion' : undefined;
  }
}
