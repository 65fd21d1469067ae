import type { Arena, Wear } from '@heldout/contracts';
import { alphaOnSet, shareLeft, trialAlpha } from '@heldout/decision';
import type { Head } from '@heldout/ledger';
import type { Domain } from '@heldout/scoring';
import type { ArenaState } from '../../arenas/state/arena-state';
import type { JsonSchema } from '../../base/validation';

export function arenaView(
  state: ArenaState,
  domain: Domain,
  head: Head,
  left: Pick<Arena['budget'], 'trialsLeft' | 'evaluationsLeft'>,
  wear: Wear | null,
  strategySchema: JsonSchema,
): Arena {
  const { name, description, config, caseSets, policy, champion, trials, alphaSpent } = state;
  const hasLifetimeBudget = policy.rule !== 'fixed' && policy.errorControl === 'lifetime';
  // On fresh cases it is the sum of alpha / (k(k+1)) over every k above `trials`.
  const alphaLeft = wear ? policy.alpha * shareLeft(wear) : policy.alpha / (trials + 1);
  return {
    name,
    description,
    domain: domain.name,
    domainVersion: domain.version,
    config,
    caseSets,
    policy,
    champion,
    metrics: domain.metrics(config),
    units: domain.units?.(config) ?? {},
    slices: caseSets.cases?.slices ?? domain.slices(config),
    strategySchema,
    deterministic: domain.isDeterministic?.(config) ?? false,
    hasWorlds: domain.worlds !== undefined,
    worldKind: domain.worlds?.kind.name ?? null,
    hasEvaluator: domain.evaluator !== undefined,
    searchSize: domain.searchSize,
    practiceArtifacts: [...(domain.practiceArtifacts ?? [])],
    budget: {
      trials,
      alphaSpent,
      alphaLeft: hasLifetimeBudget ? alphaLeft : null,
      nextAlpha: wear ? alphaOnSet(policy, wear) : trialAlpha(policy, trials + 1),
      wear,
      ...left,
    },
    head: { seq: head.seq, hash: head.hash },
    createdAt: state.createdAt.toISOString(),
    archivedAt: state.archivedAt?.toISOString() ?? null,
  };
}
