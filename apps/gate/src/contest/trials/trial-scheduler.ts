import type { ProposalStatus } from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { ProposalRow, Transaction } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import { type ArenaState, casesOfTrial, scoresOnce } from '../../arenas/state/arena-state';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { Opening } from '../../base/opening';
import { evaluationsLeft } from '../../runs/state/allowance';
import type { Change, TrialKind } from '../kinds/trial-kind';
import { TrialKinds } from '../kinds/trial-kinds';
import { moveProposal } from '../proposals/proposal-status';
import { barrierTo } from '../kinds/barriers';
import { Preparations } from '../kinds/preparations';
import { TrialRegistry } from './trial-registry';

/** Without this, a slow trial could be cut short by quicker winners for ever. */
const runsAlone = ({ abandonments }: Pick<ProposalRow, 'abandonments'>) => abandonments >= 2;

/** As an abandonment words it on the ledger. */
const causeOf = (change: Change) => `${change === 'cases' ? 'config' : change}-changed`;

/** Decides which proposals are on trial. Whatever frees a slot fills it in the same transaction, so none is forgotten. */
@Injectable()
export class TrialScheduler {
  constructor(
    private readonly trials: TrialRegistry,
    private readonly domains: DomainRegistry,
    private readonly kinds: TrialKinds,
    private readonly opening: Opening,
    private readonly preparations: Preparations,
  ) {}

  /** Starts queued proposals while there is room. A closed gate does so when it opens. */
  async fillSlots(arena: LockedArena): Promise<void> {
    if (!this.opening.isOpen) return;
    const { tx, state } = arena;
    const running = await tx.proposal.findMany({
      where: { arenaName: state.name, status: 'running' },
      select: { abandonments: true },
    });
    // A deterministic child is measured against its parent's receipt, so it does not overtake it.
    const parentsFirst = scoresOnce(this.domains, state);

    while (running.length < this.slotsOf(state) && !running.some(runsAlone)) {
      const head = await nextInLine(tx, state.name);
      const next = head && parentsFirst ? await eldestQueued(tx, head) : head;
      if (!next || (runsAlone(next) && running.length > 0)) return;
      const kind = this.kinds.ofProposal(next, state);
      const cause = await this.whyCancel(arena, kind, next);
      if (cause !== undefined) {
        await moveProposal(arena, next.id, 'cancelled', { cause }, { cause });
        continue;
      }
      if (parentsFirst && (await isParentRunning(tx, next))) return;
      if (!next.trialId && !(await this.preparations.areDone(arena))) return;
      // What other work holds may yet be freed, and its end fills the slots again.
      if (
        running.length > 0 &&
        ((await evaluationsLeft(tx, state))?.free ?? Infinity) < 2 * casesOfTrial(this.domains, state)
      )
        return;
      // It may have waited through a change of terms, and a repeat must find it under those that it meets.
      const termsSeq = next.trialId ? next.termsSeq : state.termsSeq;
      const trial = await (next.trialId
        ? this.trials.resume(arena, next.trialId)
        : this.trials.register(arena, kind, next));
      await moveProposal(
        arena,
        next.id,
        'running',
        { trialId: trial.id, purpose: kind.purpose, termsSeq },
        { trialId: trial.id },
      );
      running.push(next);
    }
  }

  /** Abandons the open trials that a change has put out of date. They begin anew as the caller fills the slots. */
  async restartAfter(arena: LockedArena, change: Change): Promise<void> {
    const unfinished: ProposalStatus[] = ['running', 'queued', 'failed'];
    const onTrial = await arena.tx.proposal.findMany({
      where: {
        arenaName: arena.state.name,
        status: { in: unfinished },
        trialId: { not: null },
        purpose: { in: this.kinds.purposesRestartedBy(change) },
      },
      orderBy: { number: 'asc' },
    });
    for (const { id, trialId, status, abandonments } of onTrial) {
      await this.trials.abandon(arena, trialId!, causeOf(change));
      const changes = { trialId: null, abandonments: abandonments + 1 };
      if (status === 'running') await moveProposal(arena, id, 'queued', changes);
      else await arena.tx.proposal.updateMany({ where: { id }, data: changes });
    }
  }

  /** A set's budget assumes that each trial hears the verdict of the one before. */
  private slotsOf(state: ArenaState): number {
    const { policy, caseSets } = state;
    const isExact = scoresOnce(this.domains, state);
    return caseSets.cases && policy.errorControl === 'lifetime' && !isExact ? 1 : policy.maxConcurrentTrials;
  }

  /** One that is being taken up again has its registration already. */
  private async whyCancel(
    { tx, state }: LockedArena,
    kind: TrialKind,
    proposal: ProposalRow,
  ): Promise<string | undefined> {
    if (proposal.trialId) return undefined;
    const outdated = await kind.whyCancel(tx, state, proposal);
    return outdated ?? (await barrierTo(kind, proposal.proposerId, tx, this.domains, state))?.message;
  }
}

/**
 * Proposals that a change of champion cut short come first, oldest first. Then tokens take turns, the one that
 * has gone longest without a trial first, so that a long queue from one cannot hold up another.
 */
async function nextInLine(tx: Transaction, arena: string): Promise<ProposalRow | null> {
  const [next] = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT DISTINCT ON (proposer_id) id, number, proposer_id, abandonments > 0 AS cut_short
        FROM proposals WHERE status = 'queued' AND arena = ${arena}
       ORDER BY proposer_id, abandonments > 0 DESC, number
    ) AS head
    ORDER BY cut_short DESC,
      CASE WHEN NOT cut_short THEN
        (SELECT max(number) FROM runs WHERE arena = ${arena} AND kind = 'trial' AND owner_id = head.proposer_id)
      END NULLS FIRST,
      number
    LIMIT 1`;
  return next ? tx.proposal.findUnique({ where: next }) : null;
}

async function isParentRunning(tx: Transaction, { arenaName, parentId }: ProposalRow): Promise<boolean> {
  return (await tx.proposal.count({ where: { arenaName, strategyId: parentId, status: 'running' } })) > 0;
}

/** The proposal itself, unless an ancestor is queued too. Strategies that are proposed again can be each other's parents. */
async function eldestQueued(tx: Transaction, child: ProposalRow, met: string[] = []): Promise<ProposalRow> {
  const line = [...met, child.strategyId];
  if (line.includes(child.parentId)) return child;
  const parent = await tx.proposal.findFirst({
    where: { arenaName: child.arenaName, strategyId: child.parentId, status: 'queued', claimId: null },
    orderBy: { number: 'asc' },
  });
  return parent ? eldestQueued(tx, parent, line) : child;
}
