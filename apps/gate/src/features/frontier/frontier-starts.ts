import { type Actor, type Entry, hasFrontier, type NewProposal } from '@heldout/contracts';
import { type FrontierTerms, keepsFrontier } from '@heldout/ledger';
import { DomainRegistry } from '@heldout/scoring';
import { Injectable } from '@nestjs/common';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { builderFor } from '../../arenas/strategies/strategy-tasks';
import { assertNotRevoked } from '../../base/access/assert-not-revoked';
import { earlierProposal, queueChallenger } from '../../contest/proposals/enqueue';
import { barrierTo } from '../../contest/kinds/barriers';
import { FrontierKind } from './frontier.kind';

/** Starts a frontier, and gives it the baselines that later proposals are measured against. */
@Injectable()
export class FrontierStarts {
  constructor(
    private readonly domains: DomainRegistry,
    private readonly kind: FrontierKind,
  ) {}

  /** Empties the frontier if `entry` changed what its scores mean, and returns whether it did. */
  async renew(arena: LockedArena, termsBefore: FrontierTerms, entry: Entry, by: Actor): Promise<boolean> {
    if (keepsFrontier(termsBefore, arena.state)) return false;
    await arena.emptyFrontier(entry);
    await this.seed(arena, by);
    return true;
  }

  /** Queues the champion and any further baselines. The caller fills the slots. */
  async seed(arena: LockedArena, by: Actor, further: readonly NewProposal[] = []): Promise<void> {
    const { tx, state } = arena;
    const { champion, policy } = state;
    const isEmpty = Object.keys({ ...champion.params, ...champion.files, ...champion.blobs }).length === 0;
    if (!hasFrontier(policy) || isEmpty || (await barrierTo(this.kind, by.id, tx, this.domains, state)))
      return;
    await assertNotRevoked(tx, by.id);
    // Only a domain's own baselines are built here, so no stranger's input is checked under the lock.
    const build = (body: NewProposal) => builderFor(state, this.domains).layOver(champion, body);
    for (const body of [{ name: 'baseline' }, ...further] as NewProposal[]) {
      const strategy = (body.params ?? body.files) ? build(body) : champion;
      const repeats = await this.kind.intake.repeatsOf(tx, state, strategy.id);
      if (!(await earlierProposal(tx, state, { strategyId: strategy.id, way: null }, repeats)))
        await queueChallenger(arena, by, {
          ...body,
          purpose: this.kind.purpose,
          strategy,
          parent: champion.id,
          reservedCases: 0,
        });
    }
  }
}
