import { inspirationsOf, type JsonObject, type Policy, readPredictions } from '@heldout/contracts';
import { alphaOnSet, currentRule, nextShare, trialAlpha } from '@heldout/decision';
import type { DomainRegistry } from '@heldout/scoring';
import type { CaseSetRow, ProposalRow, Transaction } from '@heldout/store';
import { wearOf } from '../../arenas/case-sets/wear';
import { type ArenaState, isDeterministic } from '../../arenas/state/arena-state';
import type { Terms } from '../kinds/trial-kind';
import { storedHypothesis } from '../proposals/hypothesis';

interface Challenge {
  proposal: ProposalRow;
  set: CaseSetRow | null;
  /** By default the arena's own. */
  policy?: Policy;
  /** By default the arena's next. */
  trialNumber?: number;
}

/** The terms of any trial of one challenger under a policy, but for its sides. */
export async function challengeTerms(
  db: Transaction,
  domains: DomainRegistry,
  state: ArenaState,
  { proposal, set, policy = state.policy, trialNumber = state.trials + 1 }: Challenge,
): Promise<Omit<Terms, 'sides'>> {
  const { parentId, strategyId } = proposal;
  const hypothesis = storedHypothesis(proposal);
  const { predictions } = readPredictions(hypothesis, domains.get(state.domain).metrics(state.config));
  const deterministic = isDeterministic(domains, state);
  const inspiredBy = await resolveInspirations(db, state.name, hypothesis);
  return {
    trialNumber,
    rule: currentRule(policy.rule),
    policy,
    ...(set?.role === 'cases'
      ? { alpha: alphaOnSet(policy, wearOf(set)), budgetShare: nextShare(wearOf(set)) }
      : { alpha: trialAlpha(policy, trialNumber) }),
    ...(parentId !== strategyId && { parent: parentId }),
    ...(predictions.length > 0 && { predictions }),
    ...(Object.keys(inspiredBy).length > 0 && { inspiredBy }),
    ...(deterministic && { deterministic }),
  };
}

/** A name means the latest decided proposal that has it. */
async function resolveInspirations(db: Transaction, arenaName: string, hypothesis: JsonObject | null) {
  const resolved: [string, string][] = [];
  for (const said of inspirationsOf(hypothesis)) {
    const ids = /^[0-9a-f]{8,64}$/.test(said)
      ? [
          { strategyId: { startsWith: said } },
          { receiptId: { startsWith: said } },
          { id: { startsWith: said } },
        ]
      : [];
    const earlier = await db.proposal.findFirst({
      where: { arenaName, status: 'decided', OR: [{ name: said }, { id: said }, ...ids] },
      orderBy: { number: 'desc' },
      select: { strategyId: true },
    });
    if (earlier) resolved.push([said, earlier.strategyId]);
  }
  return Object.fromEntries(resolved);
}
