import { type Actor, THE_GATE } from '@heldout/contracts';
import { type Database, lockEveryArena, lockOwner, type Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { DATABASE } from '../../base/options';
import { Transactions, type Work } from '../../base/transactions';
import { ProposalsService } from '../../contest/intake/proposals.service';
import { SweepRuns } from '../../contest/sweeps/sweep-runs';
import { TrialScheduler } from '../../contest/trials/trial-scheduler';
import { ClaimProcess } from '../claims/claim-process';
import { appendStep, loadHistory } from '../claims/claim-rows';

const CAUSE = 'Its token was revoked.';

// A failed proposal or claim could be retried, so it counts as open.
const OPEN_PROPOSAL = { status: { in: ['queued', 'running', 'failed'] } };
const OPEN_CLAIM = { status: { in: ['waiting', 'running', 'failed'] } };
const OPEN_SWEEP = { kind: 'sweep', endedAt: null };

interface Ending {
  by: Actor;
  cause: string;
}

/** Revokes a token and cancels its work. */
@Injectable()
export class Revocations {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly transactions: Transactions,
    private readonly locks: ArenaLocks,
    private readonly proposals: ProposalsService,
    private readonly claims: ClaimProcess,
    private readonly sweeps: SweepRuns,
    private readonly scheduler: TrialScheduler,
  ) {}

  /** One transaction under every arena's lock, so no verdict or submission comes between, and no crash leaves half. */
  revoke(tokenId: string, by: Actor): Promise<void> {
    return this.transactions.run(async (work) => {
      const { tx } = work;
      await lockEveryArena(tx);
      // Work that ends takes this lock before it charges the token's row.
      await lockOwner(tx, tokenId);
      await tx.token.updateMany({ where: { id: tokenId, revokedAt: null }, data: { revokedAt: new Date() } });
      await this.cancelWork(work, tokenId, { by, cause: CAUSE });
    });
  }

  /** Shuts every issued token, and cancels all work but the gate's own. The caller holds every arena's lock. */
  async shutAll(work: Work, cause: string): Promise<void> {
    for (const id of await ownersOfOpenWork(work.tx))
      if (id !== THE_GATE.id) await this.cancelWork(work, id, { by: THE_GATE, cause });
    await work.tx.token.updateMany({ where: { revokedAt: null }, data: { isShut: true } });
  }

  /** An earlier release let the work of a revoked token go on. */
  async cancelLeftovers(): Promise<void> {
    const where = { revokedAt: { not: null } };
    const revoked = new Set(
      (await this.db.token.findMany({ where, select: { id: true } })).map(({ id }) => id),
    );
    for (const id of await ownersOfOpenWork(this.db)) if (revoked.has(id)) await this.revoke(id, THE_GATE);
  }

  private async cancelWork(work: Work, tokenId: string, ending: Ending): Promise<void> {
    const { tx } = work;
    await this.cancelSweeps(work, tokenId, ending);
    const open = [
      ...(await tx.proposal.groupBy({ by: 'arenaName', where: { proposerId: tokenId, ...OPEN_PROPOSAL } })),
      ...(await tx.claim.groupBy({ by: 'arenaName', where: { ownerId: tokenId, ...OPEN_CLAIM } })),
    ];
    for (const name of new Set(open.map(({ arenaName }) => arenaName))) {
      const arena = await this.locks.lock(work, name);
      await this.cancelProposals(arena, tokenId, ending);
      await this.withdrawClaims(arena, tokenId, ending);
      await this.scheduler.fillSlots(arena);
    }
  }

  /** Newest first, so that ending one does not start the next. */
  private async cancelSweeps(work: Work, ownerId: string, { cause }: Ending): Promise<void> {
    const open = await work.tx.run.findMany({
      where: { ownerId, ...OPEN_SWEEP },
      orderBy: { number: 'desc' },
    });
    for (const sweep of open) await this.sweeps.endIn(work, sweep, 'cancelled', cause);
  }

  private async cancelProposals(
    arena: LockedArena,
    proposerId: string,
    { by, cause }: Ending,
  ): Promise<void> {
    const open = await arena.tx.proposal.findMany({
      where: { arenaName: arena.state.name, proposerId, ...OPEN_PROPOSAL },
      orderBy: { number: 'asc' },
    });
    for (const proposal of open) await this.proposals.cancelIn(arena, by, proposal, cause);
  }

  /** A verdict cannot be taken back, so a claim that has one goes on to its review, without the token's replication. */
  private async withdrawClaims(arena: LockedArena, ownerId: string, { by, cause }: Ending): Promise<void> {
    const open = await arena.tx.claim.findMany({
      where: { arenaName: arena.state.name, ownerId, ...OPEN_CLAIM },
      orderBy: { number: 'asc' },
    });
    for (const { id } of open) {
      const history = await loadHistory(arena.tx, id);
      if (history.holder && !history.verdict)
        await appendStep(arena, history, 'withdrawal', { role: 'theorist', by, cause });
      await this.claims.advance(arena, id);
    }
  }
}

async function ownersOfOpenWork(db: Transaction): Promise<Set<string>> {
  const proposals = await db.proposal.groupBy({ by: 'proposerId', where: OPEN_PROPOSAL });
  const claims = await db.claim.groupBy({ by: 'ownerId', where: OPEN_CLAIM });
  const sweeps = await db.run.groupBy({ by: 'ownerId', where: OPEN_SWEEP });
  return new Set([
    ...proposals.map(({ proposerId }) => proposerId),
    ...[...claims, ...sweeps].map(({ ownerId }) => ownerId),
  ]);
}
