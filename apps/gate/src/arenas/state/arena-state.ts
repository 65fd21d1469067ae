import {
  type CaseSetPins,
  GateError,
  isScoredOnce,
  type JsonObject,
  type Policy,
  purposeUnder,
  type StoredStrategy,
  type Versioned,
} from '@heldout/contracts';
import type { DomainRegistry } from '@heldout/scoring';
import type { ArenaRow, StrategyRow, Transaction } from '@heldout/store';
import { found } from '../../base/not-found';
import { strategyOf } from '../strategies/strategy-rows';

export interface ArenaState extends Omit<
  ArenaRow,
  'domain' | 'domainVersion' | 'config' | 'caseSets' | 'policy' | 'championId'
> {
  domain: Versioned;
  config: JsonObject;
  caseSets: CaseSetPins;
  policy: Policy;
  champion: StoredStrategy;
}

export function stateOf({
  domain,
  domainVersion,
  config,
  caseSets,
  policy,
  champion,
  championId,
  ...rest
}: ArenaRow & { champion: StrategyRow }): ArenaState {
  return {
    ...rest,
    domain: { name: domain, version: domainVersion },
    config: JSON.parse(config) as JsonObject,
    caseSets: JSON.parse(caseSets) as CaseSetPins,
    policy: JSON.parse(policy) as Policy,
    champion: strategyOf(champion),
  };
}

export async function loadArena(db: Transaction, name: string): Promise<ArenaState> {
  const row = await db.arena.findUnique({ where: { name }, include: { champion: true } });
  return stateOf(found(row, 'arena', name, 'List the arenas with "heldout arenas" or GET /v1/arenas.'));
}

/** For a filter, where a misspelt name would otherwise look like an empty list. */
export async function assertArenaExists(db: Transaction, name: string | undefined): Promise<void> {
  if (name !== undefined) await loadArena(db, name);
}

export const isDeterministic = (domains: DomainRegistry, { domain, config }: ArenaState): boolean =>
  domains.get(domain).isDeterministic?.(config) ?? false;

/** Whether one case settles a challenger. */
export const scoresOnce = (domains: DomainRegistry, state: ArenaState): boolean =>
  isScoredOnce({ purpose: purposeUnder(state.policy), deterministic: isDeterministic(domains, state) });

/** The most cases that a trial under the arena's policy takes. */
export const casesOfTrial = (domains: DomainRegistry, state: ArenaState): number =>
  scoresOnce(domains, state) ? 1 : state.policy.maxCases;

export function assertOpen({ name, archivedAt }: ArenaState): void {
  if (!archivedAt) return;
  throw new GateError('ARENA_ARCHIVED', `The arena "${name}" is archived.`, {
    hint: 'An admin can unarchive it.',
  });
}
