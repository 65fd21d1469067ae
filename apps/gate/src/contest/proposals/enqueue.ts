import { randomUUID } from 'node:crypto';
import { type Actor, CONTENDING_PURPOSES, type NewProposal, type StoredStrategy } from '@heldout/contracts';
import { canonicalJson } from '@heldout/ledger';
import type { ProposalRow, Transaction } from '@heldout/store';
import type { ArenaState } from '../../arenas/state/arena-state';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { saveStrategies } from '../../arenas/strategies/strategy-rows';
import type { Repeats } from '../kinds/trial-kind';
import { hypothesisOf } from './hypothesis';
import { announceProposal } from './proposal-status';

type Wanted = Pick<ProposalRow, 'purpose' | 'strategyId' | 'parentId' | 'reservedCases'> &
  Partial<Pick<ProposalRow, 'name' | 'commit' | 'way' | 'hypothesis' | 'claimId'>>;

/** Every kind of trial waits in its arena's one queue. Returns the new proposal's id. The caller fills the slots. */
export async function queueProposal(arena: LockedArena, by: Actor, wanted: Wanted): Promise<string> {
  const { name: arenaName, termsSeq } = arena.state;
  const id = randomUUID();
  await arena.tx.proposal.createMany({
    data: { ...wanted, id, arenaName, termsSeq, status: 'queued', proposerId: by.id, proposerName: by.name },
  });
  announceProposal(arena, id, 'queued');
  return id;
}

interface Challenger extends Pick<NewProposal, 'name' | 'commit' | 'way' | 'hypothesis'> {
  purpose: string;
  strategy: StoredStrategy;
  parent: string;
  reservedCases: number;
}

export async function queueChallenger(
  arena: LockedArena,
  by: Actor,
  challenger: Challenger,
): Promise<string> {
  const { purpose, name, commit, way, strategy, parent, reservedCases } = challenger;
  const hypothesis = hypothesisOf(challenger);
  await saveStrategies(arena.tx, arena.state.name, [strategy], by.id);
  return queueProposal(arena, by, {
    purpose,
    name,
    commit,
    way,
    strategyId: strategy.id,
    parentId: parent,
    hypothesis: hypothesis && canonicalJson(hypothesis),
    reservedCases,
  });
}

/**
 * The proposal that a repeat of this strategy, by the same way, gets, whichever kind of trial each asks for. New terms allow a new try,
 * unless its kind says otherwise, or the earlier one has yet to be tried and so will meet them too.
 */
export function earlierProposal(
  db: Transaction,
  state: ArenaState,
  { strategyId, way }: Pick<ProposalRow, 'strategyId' | 'way'>,
  { outlasting }: Repeats,
): Promise<ProposalRow | null> {
  return db.proposal.findFirst({
    where: {
      arenaName: state.name,
      strategyId,
      way,
      purpose: { in: CONTENDING_PURPOSES },
      status: { not: 'cancelled' },
      OR: [{ termsSeq: state.termsSeq }, { trialId: null }, ...outlasting],
    },
    orderBy: { number: 'asc' },
  });
}
