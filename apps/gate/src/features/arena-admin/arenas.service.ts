import {
  type Actor,
  type Caller,
  GateError,
  type NewArena,
  type NewProposal,
  patchPolicy,
  type PolicyPatch,
  teamOf,
  THE_GATE,
} from '@heldout/contracts';
import { canonicalJson, sameJson } from '@heldout/ledger';
import { shardQueueName } from '@heldout/queue';
import { DomainRegistry } from '@heldout/scoring';
import { type Database, lockKeys } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { insertArena } from '../../arenas/state/arena-rows';
import { loadArena } from '../../arenas/state/arena-state';
import { ArenaLocks } from '../../arenas/state/locked-arena';
import { blobNeedsOf } from '../../arenas/strategies/blob-needs';
import { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { saveStrategies } from '../../arenas/strategies/strategy-rows';
import { checkPolicy } from '../../arenas/terms/check-policy';
import { newArenaTerms } from '../../arenas/terms/new-arena';
import { withWorkersPin } from '../../arenas/terms/workers-pin';
import { actorOf, arenaMeant } from '../../base/access/reach';
import { DATABASE } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import { Transactions } from '../../base/transactions';
import { TrialScheduler } from '../../contest/trials/trial-scheduler';
import { FrontierStarts } from '../frontier/frontier-starts';
import { Restores } from '../restores/restores';

@Injectable()
export class ArenasService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly transactions: Transactions,
    private readonly locks: ArenaLocks,
    private readonly scheduler: TrialScheduler,
    private readonly frontiers: FrontierStarts,
    private readonly checks: StrategyChecks,
    private readonly threads: Threads,
    private readonly restores: Restores,
  ) {}

  /** Returns its full name. */
  async create(caller: Caller, wanted: NewArena): Promise<string> {
    const body = { ...wanted, name: arenaMeant(caller, wanted.name) };
    if (await this.open(body, actorOf(caller))) return body.name;
    throw new GateError('ARENA_EXISTS', `There is already an arena "${body.name}".`, {
      field: 'name',
      hint: (await loadArena(this.db, body.name)).archivedAt
        ? 'It is archived: unarchive it, or choose another name.'
        : 'Choose another name.',
    });
  }

  async openBuiltIns(): Promise<void> {
    for (const { name: domain, builtInArenas } of this.domains.all) {
      for (const { proposals, ...arena } of builtInArenas)
        await this.open({ ...arena, domain }, THE_GATE, proposals);
    }
  }

  async startQueuedTrials(): Promise<void> {
    const waiting = await this.db.proposal.groupBy({ by: 'arenaName', where: { status: 'queued' } });
    for (const { arenaName } of waiting)
      await this.locks.with(arenaName, (arena) => this.scheduler.fillSlots(arena));
  }

  /** Running trials keep the policy that they registered, unless a frontier begins, ends or changes its objectives. */
  async changePolicy(caller: Caller, name: string, patch: PolicyPatch): Promise<void> {
    await this.locks.with(name, async (arena) => {
      arena.assertOpen();
      const { policy: before, caseSets } = arena.state;
      const patched = patchPolicy(before, patch);
      // A change of rule may bring a default that is larger than the set.
      const maxCases = patch.maxCases ?? Math.min(patched.maxCases, caseSets.cases?.size ?? Infinity);
      const policy = checkPolicy({ ...patched, maxCases }, this.domains, arena.state, '');
      if (sameJson(policy, before)) return;
      const termsBefore = { ...arena.state };
      const by = actorOf(caller);
      const entry = await arena.append('policy', { policy, by });
      await arena.adoptPolicy(policy, entry);
      const isRenewed = await this.frontiers.renew(arena, termsBefore, entry, by);
      if (isRenewed) await this.scheduler.restartAfter(arena, 'policy');
      await this.scheduler.fillSlots(arena);
    });
  }

  private checksSlowly({ domain, config = {}, champion }: NewArena): boolean {
    const hasFiles = Object.keys(champion?.files ?? {}).length > 0;
    return this.domains.newest(domain, config)?.checksSlowly?.(config, { hasFiles }) ?? false;
  }

  /** False if the name is taken. */
  private async open(body: NewArena, by: Actor, baselines?: readonly NewProposal[]): Promise<boolean> {
    const { name, description = '' } = body;
    const terms = await this.threads.check(newArenaTerms, body, { isSlow: this.checksSlowly(body) });
    const { config: given, policy, champion } = terms;
    const domain = this.domains.get(terms.domain);
    const config = await withWorkersPin(this.db, domain, given, teamOf(name));
    this.checks.admitBlobs({ domain: terms.domain, config }, blobNeedsOf([champion]));

    return this.transactions.run(async (work) => {
      // A rotation must either include this arena, or be over before it opens.
      await lockKeys(work.tx);
      if (await work.tx.arena.count({ where: { name } })) return false;
      await saveStrategies(work.tx, name, [champion], by.id);
      const isNew = await insertArena(work.tx, {
        name,
        description,
        domain: domain.name,
        domainVersion: domain.version,
        config: canonicalJson(config),
        policy: canonicalJson(policy),
        championId: champion.id,
        queue: shardQueueName(domain, domain.evaluator?.(config), teamOf(name)),
        championSeq: 0,
        termsSeq: 0,
        awaitsBudget: false,
      });
      if (!isNew) return false;
      const arena = await this.locks.lock(work, name);
      const entry = await arena.append('arena', {
        domain: arena.state.domain,
        description,
        config,
        policy,
        champion: champion.id,
        by,
      });
      await arena.crown(champion, entry, null);
      await this.restores.shutIfRemade(arena);
      await this.frontiers.seed(arena, by, baselines);
      await this.scheduler.fillSlots(arena);
      return true;
    });
  }
}
