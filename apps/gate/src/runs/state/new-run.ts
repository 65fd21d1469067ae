import { hasFrontier, repeatsIn, teamOf } from '@heldout/contracts';
import { canonicalJson } from '@heldout/ledger';
import { shardQueueName } from '@heldout/queue';
import type { DomainRegistry } from '@heldout/scoring';
import type { CaseSetRow } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';

/** What a trial and a sweep alike take from their arena as they begin, and keep whatever it becomes. */
export function termsOfRun(
  domains: DomainRegistry,
  { name, domain, config, champion, policy }: ArenaState,
  set: CaseSetRow | null,
) {
  const evaluator = domains.get(domain).evaluator?.(config);
  return {
    arenaName: name,
    domain: domain.name,
    domainVersion: domain.version,
    config: canonicalJson(config),
    queue: shardQueueName(domain, evaluator, teamOf(name)),
    repeats: repeatsIn(config),
    frontier: hasFrontier(policy),
    probeStrategyId: evaluator ? champion.id : null,
    caseSetId: set?.id ?? null,
    caseSetSize: set?.size ?? null,
  };
}
