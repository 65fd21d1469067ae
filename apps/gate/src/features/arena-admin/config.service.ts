import {
  type Actor,
  type ArenaPatch,
  type Caller,
  CaseRole,
  type CaseSetPins,
  GateError,
  type JsonObject,
  teamOf,
  THE_GATE,
  withoutCaps,
} from '@heldout/contracts';
import { sameJson } from '@heldout/ledger';
import { shardQueueName } from '@heldout/queue';
import { DomainRegistry } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { groupingOf } from '../../arenas/case-sets/set-reading';
import { declaredSet, loadedSet } from '../../arenas/case-sets/set-rows';
import { withSurveyor } from '../../arenas/case-sets/surveyor';
import { saveSurvey, surveyStored } from '../../arenas/case-sets/surveys';
import { type ArenaState, loadArena } from '../../arenas/state/arena-state';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { checkConfig } from '../../arenas/terms/check-config';
import { checkPolicy } from '../../arenas/terms/check-policy';
import { fittedToConfig, fittedToSet } from '../../arenas/terms/fit-policy';
import { withWorkersPin, workersPin } from '../../arenas/terms/workers-pin';
import { actorOf } from '../../base/access/reach';
import { sameInSlices } from '../../base/canonical-in-slices';
import { DATABASE } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import { TrialScheduler } from '../../contest/trials/trial-scheduler';
import { Heartbeats } from '../../runs/collect/heartbeats';
import { FrontierStarts } from '../frontier/frontier-starts';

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
    private readonly checks: StrategyChecks,
    private readonly threads: Threads,
    heartbeats: Heartbeats,
  ) {
    heartbeats.afterEach(({ pins }) => this.pinArenasOn(Object.keys(pins)));
  }

  async change(caller: Caller, name: string, patch: ArenaPatch): Promise<void> {
    const before = await loadArena(this.db, name);
    const domain = this.domains.get(before.domain);
    const given =
      patch.config &&
      (await this.threads.check(checkConfig, { domain: before.domain, config: withoutCaps(patch.config) }));
    const wanted = given && (await withWorkersPin(this.db, domain, given, teamOf(name)));
    // The gate's caps stay for as long as the rest does.
    const config =
      !wanted || (await sameInSlices(wanted, withoutCaps(before.config))) ? before.config : wanted;
    const caseSets = (await sameInSlices(config, before.config))
      ? before.caseSets
      : await this.pinsUnder(config, before, patch);

    const checkChampion = (state: ArenaState) => this.checks.checkChampion({ ...state, config });
    await this.locks.withPrepared(name, checkChampion, async (arena, championChecked) => {
      const { state } = arena;
      if (!(await sameInSlices([state.config, state.caseSets], [before.config, before.caseSets])))
        throw changedMeanwhile();
      await championChecked;
      arena.assertOpen();
      await this.adopt(actorOf(caller), arena, config, caseSets);
      await arena.describeAs(patch.description ?? state.description);
    });
  }

  /** An arena that is older than its workers gets their pin once. Only an admin changes it after that. */
  private async pinArenasOn(queues: string[]): Promise<void> {
    if (queues.length === 0) return;
    const unpinned = await this.db.arena.findMany({
      where: { queue: { in: queues }, archivedAt: null },
      select: { name: true, queue: true },
    });
    for (const { name, queue } of unpinned) {
      const evaluatorPin = await workersPin(this.db, queue);
      if (!evaluatorPin) continue;
      await this.locks.with(name, async (arena) => {
        const { domain, config, caseSets } = arena.state;
        if (shardQueueName(domain, this.domains.get(domain).evaluator?.(config), teamOf(name)) === queue)
          await this.adopt(THE_GATE, arena, { ...config, evaluatorPin }, caseSets);
      });
    }
  }

  async adopt(by: Actor, arena: LockedArena, config: JsonObject, caseSets: CaseSetPins): Promise<void> {
    const { state } = arena;
    const domain = this.domains.get(state.domain);
    const changesConfig = !(await sameInSlices(config, state.config));
    if (!changesConfig && sameJson(caseSets, state.caseSets)) return;
    const changesTrials = changesConfig || !sameJson(caseSets.cases ?? null, state.caseSets.cases ?? null);
    const policy = checkPolicy(
      fittedToSet(
        fittedToConfig(state.policy, domain, state.config, config),
        state.caseSets.cases,
        caseSets.cases,
      ),
      this.domains,
      { ...state, config, caseSets },
      'policy.',
    );
    const termsBefore = { ...state };

    const entry = await arena.append('config', { config, caseSets, by });
    const queue = shardQueueName(state.domain, domain.evaluator?.(config), teamOf(state.name));
    await arena.adoptConfig({ config, caseSets, queue }, changesTrials ? entry : undefined);
    if (!sameJson(policy, state.policy))
      await arena.adoptPolicy(policy, await arena.append('policy', { policy, by }));
    await this.frontiers.renew(arena, termsBefore, entry, by);
    if (changesTrials) await this.scheduler.restartAfter(arena, changesConfig ? 'config' : 'cases');
    await this.scheduler.fillSlots(arena);
  }

  /** A set stays loaded while the config gives its role a name. It is surveyed again, before any lock. */
  private async pinsUnder(
    config: JsonObject,
    state: ArenaState,
    { awaitsCases }: ArenaPatch,
  ): Promise<CaseSetPins> {
    const domain = this.domains.get(state.domain);
    const regroups = domain.groupField?.(config) !== domain.groupField?.(state.config);
    const pins: CaseSetPins = {};
    for (const role of CaseRole.options) {
      const name = declaredSet(this.domains, { ...state, config }, role);
      const set = await loadedSet(this.db, state, role);
      if (name === undefined || !set) continue;
      pins[role] = { ...state.caseSets[role]!, name };
      if (set.purgedAt) continue;
      const survey = await withSurveyor(this.threads, { domain: state.domain, config }, async (surveyor) => {
        const surveyed = await surveyStored(this.db, set, surveyor);
        if (regroups && !awaitsCases) await surveyor.assertGroupsSettled(role, name);
        return surveyed;
      });
      await saveSurvey(this.db, set.id, groupingOf(domain, config), survey);
      Object.assign(pins[role], { slices: survey.slices, groups: survey.groups });
    }
    return pins;
  }
}
