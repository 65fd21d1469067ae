import { type Caller, GateError } from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import { Injectable } from '@nestjs/common';
import { ArenaLocks } from '../../arenas/state/locked-arena';
import { assertNotRevoked } from '../../base/access/assert-not-revoked';
import { queueProposal } from '../../contest/proposals/enqueue';
import { barrierTo } from '../../contest/kinds/barriers';
import { TrialScheduler } from '../../contest/trials/trial-scheduler';
import { ConfirmationKind } from './confirmation.kind';

/** Tries the champion against the arena's first, on cases that no trial has touched. It never moves the champion. */
@Injectable()
export class ConfirmationsService {
  constructor(
    private readonly domains: DomainRegistry,
    private readonly kind: ConfirmationKind,
    private readonly locks: ArenaLocks,
    private readonly scheduler: TrialScheduler,
  ) {}

  /** Returns the proposal's id. While one has not ended, asking again returns that one. */
  request(caller: Caller, arenaName: string): Promise<string> {
    return this.locks.with(arenaName, async (arena) => {
      const { tx, state } = arena;
      const { purpose } = this.kind;
      arena.assertOpen();
      await assertNotRevoked(tx, caller.id);
      const open = await tx.proposal.findFirst({
        where: { arenaName, purpose, status: { in: ['queued', 'running', 'failed'] } },
      });
      if (open) return open.id;

      const barrier = await barrierTo(this.kind, caller.id, tx, this.domains, state);
      if (barrier) throw barrier;
      const first = await tx.reign.findUniqueOrThrow({ where: { arenaName_seq: { arenaName, seq: 0 } } });
      if (first.strategyId === state.champion.id)
        throw new GateError(
          'WRONG_STATE',
          "The champion is the arena's first, so there is nothing to confirm.",
          { hint: 'Keep the reserve until after a promotion.' },
        );

      const id = await queueProposal(arena, caller, {
        purpose,
        strategyId: state.champion.id,
        parentId: first.strategyId,
        reservedCases: 0,
      });
      await this.scheduler.fillSlots(arena);
      return id;
    });
  }
}
