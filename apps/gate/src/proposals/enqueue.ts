import { randomUUID } from 'node:crypto';
import type { Actor, JsonObject, NewProposal, Policy, StoredStrategy } from '@heldout/contracts';
import { canonicalJson } from '@heldout/ledger';
import type { Transaction } from '@heldout/store';
import type { ArenaState } from '../arenas/arena-state';
import { placingOf } from '../frontier/placings';
import type { LockedArena } from '../ledger/locked-arena';
import { saveStrategies } from '../strategies/strategy-rows';
import { announceProposal } from './proposal-status';

export const purposeUnder = ({ rule }: Policy): string => (rule === 'frontier' ? 'frontier' : 'promotion');

export const hypothesisOf = ({ hypothesis }: Pick<NewProposal, 'hypothesis'>): JsonObject | null =>
  typeof hypothesis === 'string' ? { reasoning: hypothesis } : (hypothesis ?? null);

interface Entrant extends Pick<NewProposal, 'name' | 'hypothesis'> {
  strategy: StoredStrategy;
  parent: string;
  reservedCases: number;
}

/** Returns the new proposal's id. */
export async function enqueue(arena: LockedArena, by: Actor, entrant: Entrant): Promise<string> {
  const { tx, state } = arena;
  const { name, strategy, parent, reservedCases } = entrant;
  const [id, hypothesis] = [randomUUID(), hypothesisOf(entrant)];
  await saveStrategies(tx, state.name, [strategy]);
  await tx.proposal.createMany({
    data: {
      ...{ id, name, arenaName: state.name, purpose: purposeUnder(state.policy), status: 'queued' },
      ...{ strategyId: strategy.id, parentId: parent, hypothesis: hypothesis && canonicalJson(hypothesis) },
      ...{ proposerId: by.id, proposerName: by.name, termsSeq: state.termsSeq, reservedCases },
    },
  });
  announceProposal(arena, id, 'queued');
  return id;
}

/** The proposal that a repeat of this strategy gets. New terms allow a new try, except for a member of the frontier. */
export async function earlierProposal(
  db: Transaction,
  state: ArenaState,
  strategyId: string,
): Promise<string | undefined> {
  const placing = state.policy.rule === 'frontier' ? await placingOf(db, state, strategyId) : undefined;
  const same = await db.proposal.findFirst({
    where: {
      arenaName: state.name,
      strategyId,
      claimId: null,
      OR: [
        { termsSeq: state.termsSeq, status: { not: 'cancelled' } },
        ...(placing === undefined ? [] : [{ status: { in: ['queued', 'running', 'failed'] } }]),
        ...(placing?.isMember ? [{ receiptId: placing.receiptId }] : []),
      ],
    },
    select: { id: true },
  });
  return same?.id;
}
