import type { Arena, ArenasQuery, Caller, Page } from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { loadedSet } from '../../arenas/case-sets/set-rows';
import { wearOf } from '../../arenas/case-sets/wear';
import { type ArenaState, loadArena, stateOf } from '../../arenas/state/arena-state';
import { findHead } from '../../arenas/state/entry-rows';
import { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { withinReach } from '../../base/access/reach';
import { DATABASE } from '../../base/options';
import { toPage } from '../../base/paging';
import { Traits } from '../../runs/queue/traits';
import { evaluationsLeft } from '../../runs/state/allowance';
import { arenaView } from './arena-view';
import { hidesRunsFrom } from './hidden-runs';

@Injectable()
export class ArenaViews {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly checks: StrategyChecks,
    private readonly traits: Traits,
  ) {}

  async get(caller: Caller, name: string): Promise<Arena> {
    return this.view(caller, await loadArena(this.db, name));
  }

  async list(caller: Caller, query: ArenasQuery): Promise<Page<Arena>> {
    const rows = await this.db.arena.findMany({
      where: {
        name: { ...withinReach(caller), gt: query.cursor },
        archivedAt: query.archived ? { not: null } : null,
      },
      include: { champion: true },
      orderBy: { name: 'asc' },
      take: query.limit + 1,
    });
    const { items, next } = toPage(rows, query, ({ name }) => name, stateOf);
    return { items: await Promise.all(items.map((state) => this.view(caller, state))), next };
  }

  private async view(caller: Caller, state: ArenaState): Promise<Arena> {
    const { policy } = state;
    const set = await loadedSet(this.db, state, 'cases');
    const isTelling = policy.maxEvaluations != null && (await hidesRunsFrom(this.db, caller, state));
    const view = arenaView(
      state,
      this.domains.get(state.domain),
      (await findHead(this.db, state.name))!,
      {
        trialsLeft: set && policy.maxTrials != null ? Math.max(0, policy.maxTrials - set.trials) : null,
        evaluationsLeft: isTelling ? null : ((await evaluationsLeft(this.db, state))?.unspent ?? null),
      },
      set && wearOf(set),
      await this.checks.describe(state),
    );
    return {
      ...view,
      ...(this.traits.of(state.queue).repeatable && { repeatable: true }),
      ...(state.shutSeq !== null && { shut: true }),
    };
  }
}
