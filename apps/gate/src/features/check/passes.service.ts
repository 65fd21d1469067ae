import {
  type Caller,
  type Details,
  fullVerdictOf,
  GateError,
  type Promotion,
  type PromotionEntry,
  type Receipt,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import { Injectable } from '@nestjs/common';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { promotionsOf } from '../../arenas/state/promotion-entries';
import { loadStrategies } from '../../arenas/strategies/strategy-rows';
import { assertNotRevoked } from '../../base/access/assert-not-revoked';
import { actorOf } from '../../base/access/reach';
import { TrialScheduler } from '../../contest/trials/trial-scheduler';
import { assertNotLapsed } from './lapse';

/** Promotes a check that passed. Its trial has paid for that, so it spends nothing. */
@Injectable()
export class PassesService {
  constructor(
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly scheduler: TrialScheduler,
  ) {}

  /** While the strategy is champion, a repeat gets the first entry back. */
  async promote(caller: Caller, receipt: Receipt): Promise<Promotion> {
    assertPassed(receipt);
    return this.locks.with(receipt.arena, async (arena) => {
      const { tx, state } = arena;
      const first = (await promotionsOf(tx, [receipt.id])).get(receipt.id);
      if (first && first.body.champion !== state.champion.id)
        throw new GateError(
          'WRONG_STATE',
          `The check was promoted at ${first.at}, and the champion has changed since.`,
          {
            hint: 'A receipt promotes once. Check the strategy again, or have an admin roll back to it.',
          },
        );
      const entry = first ?? (await this.crown(caller, arena, receipt));
      return {
        arena: state.name,
        champion: state.champion,
        receiptId: receipt.id,
        entry,
        isRepeat: first !== undefined,
      };
    });
  }

  private async crown(caller: Caller, arena: LockedArena, { id, body }: Receipt): Promise<PromotionEntry> {
    const { tx, state } = arena;
    arena.assertOpen();
    await assertNotRevoked(tx, caller.id);
    await assertNotLapsed(tx, state, body.registration);

    const [challenger] = await loadStrategies(tx, [body.sides['challenger']!]);
    const change = { from: state.champion.id, champion: challenger!.id };
    const entry = await arena.append('promotion', { receipt: id, ...change, by: actorOf(caller) });
    await arena.crown(challenger!, entry, state.championSeq);
    await this.noteScore(arena, id);
    arena.work.announce({
      arena: state.name,
      type: 'receipt.promoted',
      subject: id,
      data: { promotionId: entry.hash, proposalId: body.proposalId, ...change },
    });
    await this.scheduler.restartAfter(arena, 'champion');
    await this.scheduler.fillSlots(arena);
    return entry as PromotionEntry;
  }

  private async noteScore(arena: LockedArena, receiptId: string): Promise<void> {
    const { hidden, details } = await arena.tx.receipt.findUniqueOrThrow({ where: { id: receiptId } });
    if (hidden) return;
    const { domain, config } = arena.state;
    const primary = this.domains.get(domain).metrics(config)[0]!.name;
    await arena.noteChampionScore((JSON.parse(details) as Details).means['challenger']![primary]!);
  }
}

function assertPassed(receipt: Receipt): void {
  const { purpose, verdict } = receipt.body;
  if (verdict === 'passed') return;
  throw new GateError(
    'WRONG_STATE',
    `Only a check that passed can be promoted. This is a ${purpose} trial, whose verdict is ${fullVerdictOf(receipt)}.`,
    { hint: 'Give the receipt of a "heldout check" that passed.' },
  );
}
