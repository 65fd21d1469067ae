import { DEFAULT_POLICY, GateError, type NewArena, patchPolicy, withoutCaps } from '@heldout/contracts';
import type { DomainRegistry } from '@heldout/scoring';
import { suggest, validate } from '../../base/validation';
import { StrategyBuilder } from '../strategies/lay-over';
import { checkPolicy } from './check-policy';

/** The whole terms of a new arena, or the 422 that says what is wrong. It needs no database. */
export function checkNewArena(body: NewArena, domains: DomainRegistry) {
  const { domain, config, policy } = checkAllButChampion(body, domains);
  const champion = new StrategyBuilder(domain.strategySchema(config)).layOver(
    domain.defaultChampion(config),
    body.champion ?? {},
    ['champion'],
  );
  return { domain, config, policy, champion };
}

export function checkAllButChampion(body: NewArena, domains: DomainRegistry) {
  const domain = domains.newest(body.domain, body.config);
  if (!domain) {
    throw new GateError('INVALID_FIELD', `There is no such domain.${suggest(body.domain, domains.names)}`, {
      field: 'domain',
      hint: `Known: ${domains.names.join(', ')}.`,
    });
  }
  const config = validate(domain.configSchema, withoutCaps(body.config ?? {}), ['config']);
  const wanted = patchPolicy(DEFAULT_POLICY, { ...domain.defaultPolicy?.(config), ...body.policy });
  const policy = checkPolicy(wanted, domains, { domain, config, caseSets: {} }, 'policy.');
  return { domain, config, policy };
}

/** The same as plain data, which a thread can give back. */
export function newArenaTerms(body: NewArena, domains: DomainRegistry) {
  const { domain, ...terms } = checkNewArena(body, domains);
  return { ...terms, domain: { name: domain.name, version: domain.version } };
}
