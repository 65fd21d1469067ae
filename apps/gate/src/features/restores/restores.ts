import { Inject, Injectable } from '@nestjs/common';
import { teamOf, THE_GATE } from '@heldout/contracts';
import { type Log, LOG, repeat, type Repeating, withDeadline } from '@heldout/platform';
import type { QueueBackend } from '@heldout/queue';
import { DomainRegistry } from '@heldout/scoring';
import {
  type Database,
  lockEveryArena,
  readInstallation,
  renewInstallation,
  type Transaction,
} from '@heldout/store';
import { declaredSet } from '../../arenas/case-sets/set-rows';
import { type ArenaState, scoresOnce } from '../../arenas/state/arena-state';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { namedIn } from '../../base/access/reach';
import { DATABASE, QUEUE_BACKEND } from '../../base/options';
import { Transactions } from '../../base/transactions';
import { Revocations } from '../tokens/revocations';

const WITNESS_EVERY_MS = 2000;

/** A restored database has forgotten what was closed since its backup, so all that could have been is shut. */
@Injectable()
export class Restores {
  private loop: Repeating | undefined;

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(QUEUE_BACKEND) private readonly backend: QueueBackend,
    @Inject(LOG) private readonly log: Log,
    private readonly domains: DomainRegistry,
    private readonly transactions: Transactions,
    private readonly locks: ArenaLocks,
    private readonly revocations: Revocations,
  ) {}

  /** One transaction, once, however many gates start together. */
  async noticeRestore(): Promise<void> {
    const seen = await readInstallation(this.db);
    if (seen && !seen.isCopy && !(await this.hasGoneBack(seen.id))) return;
    const isShut = await this.transactions.run(async (work) => {
      const { tx } = work;
      await lockEveryArena(tx);
      if ((await readInstallation(tx))?.id !== seen?.id) return false;
      await renewInstallation(tx, { isRestored: seen !== undefined });
      if (!seen) return false;
      for (const { name } of await tx.arena.findMany({ select: { name: true }, orderBy: { name: 'asc' } }))
        await this.record(await this.locks.lock(work, name), seen.backupAt);
      // A lost receipt may have told the seed of a trial that was running.
      await this.revocations.shutAll(work, 'The gate was restored from a backup.');
      return true;
    });
    if (isShut) this.log.warn('the database was restored: tokens and arenas are shut until "heldout review"');
  }

  /** An arena that is opened during a review may be one that the backup lacked, with cases that are worn. */
  async shutIfRemade(arena: LockedArena): Promise<void> {
    const where = { name: namedIn(teamOf(arena.state.name)), shutSeq: { not: null }, archivedAt: null };
    if (this.hasBudget(arena.state) && (await arena.tx.arena.count({ where })) > 0)
      await this.record(arena, null);
  }

  start(): void {
    this.loop = repeat(
      () => this.tellWitness(),
      WITNESS_EVERY_MS,
      (err) => this.log.debug({ err }, 'progress not noted'),
    );
  }

  async stop(): Promise<void> {
    await this.loop?.stop();
  }

  private async record(arena: LockedArena, backupAt: Date | null): Promise<void> {
    const entry = await arena.append('restore', { backupAt: backupAt?.toISOString() ?? null, by: THE_GATE });
    if (this.hasBudget(arena.state)) await arena.setShutBy(entry);
  }

  private hasBudget(state: ArenaState): boolean {
    if (!this.domains.find(state.domain) || declaredSet(this.domains, state, 'cases') !== undefined)
      return true;
    return state.policy.errorControl !== 'per-trial' && !scoresOnce(this.domains, state);
  }

  /** A snapshot leaves no trace in the database itself, but Redis may remember that it was further on. */
  private async hasGoneBack(installation: string): Promise<boolean> {
    // Asked first, since other gates go on meanwhile.
    const witnessed = await this.witness(installation, 0).catch(() => 0);
    return witnessed > (await progressOf(this.db));
  }

  private async tellWitness(): Promise<void> {
    await this.witness((await readInstallation(this.db))!.id, await progressOf(this.db));
  }

  private witness(installation: string, progress: number): Promise<number> {
    return withDeadline(this.backend.highWater(installation, progress), 3000, 'The queue');
  }
}

/** It grows with every entry and every revocation, and never falls. */
async function progressOf(db: Transaction): Promise<number> {
  const { _max } = await db.event.aggregate({ _max: { id: true } });
  return Number(_max.id) + (await db.token.count({ where: { revokedAt: { not: null } } }));
}
