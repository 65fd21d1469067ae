import { randomUUID } from 'node:crypto';
import {
  balanceOf,
  balancesClasses,
  type CaseRole,
  contends,
  type Guarantee,
  metricsUnder,
  type RegistrationBody,
  wayNamed,
} from '@heldout/contracts';
import { hashText } from '@heldout/ledger';
import type { DomainRegistry } from '@heldout/scoring';
import type { CaseSetRow, ProposalRow } from '@heldout/store';
import { slicesOf } from '../../arenas/case-sets/set-rows';
import type { ArenaState } from '../../arenas/state/arena-state';
import type { LockedArena } from '../../arenas/state/locked-arena';
import type { TrialKind } from '../kinds/trial-kind';
import { storedHypothesis } from '../proposals/hypothesis';

const NOT_PROMISED =
  'Alpha covers this trial alone. Over many trials, the chance of a false promotion is not bounded.';

/** All that a proposal's trial fixes before any case is run. */
export async function planTrial(
  { tx, state }: LockedArena,
  domains: DomainRegistry,
  kind: TrialKind,
  proposal: ProposalRow,
  seed: string,
  set: CaseSetRow | null,
): Promise<RegistrationBody> {
  const { domain, config } = state;
  const terms = await kind.terms(tx, state, proposal, set);
  const way = terms.way === undefined ? undefined : wayNamed(state.policy, terms.way);
  const metrics = metricsUnder(domains.get(domain).metrics(config), way);
  const pin = set ? state.caseSets[set.role as CaseRole] : undefined;
  const balance = pin && balancesClasses(config) ? balanceOf(pin) : undefined;
  return {
    purpose: kind.purpose,
    trialId: randomUUID(),
    proposalId: proposal.id,
    hypothesis: storedHypothesis(proposal),
    domain,
    config,
    by: { id: proposal.proposerId, name: proposal.proposerName },
    ...(proposal.name !== null && { name: proposal.name }),
    ...(proposal.commit !== null && { commit: proposal.commit }),
    ...terms,
    ...(domains.get(domain).isStateless?.(config) && { stateless: true }),
    metrics: metrics.map(({ name, direction, min, max, clip, autoCap }) => ({
      name,
      direction,
      min,
      max,
      clip,
      autoCap,
      balance,
    })),
    slices: slicesOf(domains, state),
    ...(pin && { caseSet: { name: pin.name, hash: pin.hash, size: pin.size, groups: pin.groups } }),
    guarantee: guaranteeOf(state, kind.purpose, set),
    seedHash: hashText(seed),
  };
}

function guaranteeOf({ policy }: ArenaState, purpose: string, set: CaseSetRow | null): Guarantee {
  if (set?.role === 'practiceCases') return { cases: 'practice' };
  const caveat = policy.errorControl === 'per-trial' && contends(purpose) && { notPromised: NOT_PROMISED };
  return set?.role === 'cases'
    ? { cases: 'reused', earlierTrials: set.trials, earlierPromotions: set.promotions, ...caveat }
    : { cases: 'fresh', ...caveat };
}
