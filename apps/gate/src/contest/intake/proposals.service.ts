import { type Actor, type Caller, GateError } from '@heldout/contracts';
import type { Database, ProposalRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { charge, checkQuota, usageOf } from '../../base/access/quotas';
import { actorOf, assertOwns, foundInReach } from '../../base/access/reach';
import { DATABASE } from '../../base/options';
import { moveProposal } from '../proposals/proposal-status';
import { TrialRegistry } from '../trials/trial-registry';
import { TrialScheduler } from '../trials/trial-scheduler';
import { tallyOf } from '../state/trial-rows';

@Injectable()
export class ProposalsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly locks: ArenaLocks,
    private readonly trials: TrialRegistry,
    private readonly scheduler: TrialScheduler,
  ) {}

  /** A trial that has begun goes on the ledger as abandoned, and its alpha stays spent. */
  cancel(caller: Caller, id: string): Promise<void> {
    return this.change(caller, id, (arena, proposal) => this.cancelIn(arena, actorOf(caller), proposal));
  }

  async cancelIn(
    arena: LockedArena,
    by: Actor,
    { id, status, trialId, claimId }: ProposalRow,
    why = `Cancelled by ${by.name}.`,
  ): Promise<void> {
    if (status === 'cancelled') return;
    if (status === 'decided') {
      throw new GateError('WRONG_STATE', 'The proposal is already decided.', {
        hint: 'An admin can roll back a promotion.',
      });
    }
    if (trialId) {
      const trial = await this.trials.abandon(arena, trialId, 'cancelled', by);
      // A trial that the infrastructure failed costs its proposer nothing.
      if (status === 'running') await charge(arena.tx, trial.ownerId, usageOf(trial, tallyOf(trial).cases));
    }
    const wore = trialId && claimId === null && arena.state.caseSets.cases;
    const cause = `${why}${wore ? ' Its trial had begun, so its cases stay worn by it.' : ''}`;
    await moveProposal(arena, id, 'cancelled', { cause }, { cause });
  }

  retry(caller: Caller, id: string): Promise<void> {
    return this.change(caller, id, async (arena, { status, proposerId, reservedCases }) => {
      if (status === 'failed') {
        await checkQuota(arena.tx, proposerId, { trials: 1, cases: reservedCases });
        return moveProposal(arena, id, 'queued', {});
      }
      throw new GateError('WRONG_STATE', `The proposal is ${status}, and only a failed one can be retried.`, {
        hint: 'A verdict is final: change the challenger and propose again.',
      });
    });
  }

  private async change(
    caller: Caller,
    id: string,
    apply: (arena: LockedArena, proposal: ProposalRow) => Promise<void>,
  ): Promise<void> {
    const { arenaName, proposerId } = foundInReach(
      caller,
      await this.db.proposal.findUnique({ where: { id } }),
      'proposal',
      id,
    );
    assertOwns(caller, proposerId, 'proposal');
    await this.locks.with(arenaName, async (arena) => {
      await apply(arena, await arena.tx.proposal.findUniqueOrThrow({ where: { id } }));
      await this.scheduler.fillSlots(arena);
    });
  }
}
