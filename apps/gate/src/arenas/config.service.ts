import {
  type ArenaPatch,
  type Caller,
  CaseRole,
  type CaseSetPins,
  DEFAULT_POLICY,
  GateError,
  type JsonObject,
  LIMITS,
  type Policy,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/evaluation';
import { frontierTerms, sameJson } from '@heldout/ledger';
import { shardQueueName } from '@heldout/queue';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { actorOf } from '../auth/reach';
import { casesOf, declaredSet, loadedSet } from '../case-sets/set-rows';
import { SliceCount } from '../case-sets/slice-count';
import { FrontierStarts } from '../frontier/frontier-starts';
import { validate } from '../http/validation';
import { ArenaLocks, type LockedArena } from '../ledger/locked-arena';
import { DATABASE } from '../options';
import { TrialScheduler } from '../trials/trial-scheduler';
import { type ArenaState, loadArena } from './arena-state';
import { checkPolicy } from './check-policy';

export const changedMeanwhile = (): GateError =>
  new GateError('WRONG_STATE', "The arena's config or cases changed meanwhile.", { hint: 'Send it again.' });

/** Changes what an arena's trials measure. The champion stays, and a trial under the old terms is abandoned. */
@Injectable()
export class ConfigService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly scheduler: TrialScheduler,
    private readonly frontiers: FrontierStarts,
  ) {}

  async change(caller: Caller, name: string, patch: ArenaPatch): Promise<void> {
    const before = await loadArena(this.db, name);
    const domain = this.domains.get(before.domain);
    const config = patch.config ? validate(domain.configSchema, patch.config, ['config']) : before.config;
    const caseSets = sameJson(config, before.config) ? before.caseSets : await this.pinsUnder(config, before);

    await this.locks.with(name, async (arena) => {
      const { state, tx } = arena;
      if (!sameJson([state.config, state.caseSets], [before.config, before.caseSets]))
        throw changedMeanwhile();
      validate(
        domain.strategySchema(config),
        { params: state.champion.params, files: state.champion.files },
        ['champion'],
      );
      await this.adopt(caller, arena, config, caseSets);
      await tx.arena.updateMany({
        where: { name },
        data: { description: patch.description ?? state.description },
      });
    });
  }

  async adopt(caller: Caller, arena: LockedArena, config: JsonObject, caseSets: CaseSetPins): Promise<void> {
    const { state } = arena;
    arena.assertOpen();
    if (sameJson([config, caseSets], [state.config, state.caseSets])) return;
    const changesTrials = !sameJson(
      [config, caseSets.cases ?? null],
      [state.config, state.caseSets.cases ?? null],
    );
    const policy = checkPolicy(
      fitted(state, caseSets),
      this.domains,
      { ...state, config, caseSets },
      'policy.',
    );
    const [termsBefore, by] = [frontierTerms(state), actorOf(caller)];

    const entry = await arena.append('config', { config, caseSets, by });
    const queue = shardQueueName(state.domain, this.domains.get(state.domain).evaluator?.(config));
    await arena.adoptConfig({ config, caseSets, queue }, changesTrials ? entry : undefined);
    if (!sameJson(policy, state.policy))
      await arena.adoptPolicy(policy, await arena.append('policy', { policy, by }));
    await this.frontiers.renew(arena, termsBefore, entry, by);
    await (changesTrials ? this.scheduler.restart(arena, 'config-changed') : this.scheduler.fillSlots(arena));
  }

  /** A set stays loaded while the config gives its role a name. Its slices are counted again, before any lock. */
  private async pinsUnder(config: JsonObject, state: ArenaState): Promise<CaseSetPins> {
    const pins: CaseSetPins = {};
    for (const role of CaseRole.options) {
      const name = declaredSet(this.domains, { ...state, config }, role);
      const set = await loadedSet(this.db, state, role);
      if (name === undefined || !set) continue;
      const slices = new SliceCount(this.domains.get(state.domain), config);
      for await (const cases of casesOf(this.db, set))
        for (const json of cases) slices.add(JSON.parse(json) as JsonObject);
      pins[role] = { ...state.caseSets[role]!, name, ...(!set.purgedAt && { slices: slices.shares }) };
    }
    return pins;
  }
}

/** A `maxCases` that took in the whole of the old set takes in the whole of the new. No other may exceed it. */
function fitted({ policy, caseSets: before }: ArenaState, { cases }: CaseSetPins): Policy {
  if (!cases) return policy;
  const whole = (size: number) => Math.min(size, LIMITS.trialCases);
  const tookAll = policy.maxCases === (before.cases ? whole(before.cases.size) : DEFAULT_POLICY.maxCases);
  return { ...policy, maxCases: tookAll ? whole(cases.size) : Math.min(policy.maxCases, cases.size) };
}
