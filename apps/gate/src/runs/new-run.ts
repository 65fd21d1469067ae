import type { DomainRegistry } from '@heldout/evaluation';
import { canonicalJson } from '@heldout/ledger';
import { shardQueueName } from '@heldout/queue';
import type { CaseSetRow } from '@heldout/store';
import type { ArenaState } from '../arenas/arena-state';

/** What a trial and a sweep alike take from their arena as they begin, and keep whatever it becomes. */
export function termsOfRun(
  domains: DomainRegistry,
  { name, domain, config, champion, policy }: ArenaState,
  set: CaseSetRow | null,
) {
  const evaluator = domains.get(domain).evaluator?.(config);
  return {
    ...{ arenaName: name, domain: domain.name, domainVersion: domain.version, config: canonicalJson(config) },
    queue: shardQueueName(domain, evaluator),
    frontier: policy.rule === 'frontier',
    probeStrategyId: evaluator ? champion.id : null,
    caseSetId: set?.id ?? null,
    caseSetSize: set?.size ?? null,
  };
}
