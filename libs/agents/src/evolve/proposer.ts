import type { Arena, Frontier, NewProposal, Receipt } from '@heldout/contracts';

export interface Situation {
  arena: Arena;
  /** Counts from 1. */
  generation: number;
  /** The arena's latest receipts, newest first, whoever proposed them. */
  receipts: Receipt[];
  /** In a frontier arena. */
  frontier?: Frontier;
}

/** Null when it has nothing more to propose. */
export type Proposer = (situation: Situation) => Promise<NewProposal | null>;

export function scriptedProposer(script: NewProposal[]): Proposer {
  return ({ generation }) => Promise.resolve(script[generation - 1] ?? null);
}

export function wasTried({ arena, receipts, frontier }: Situation, strategyId: string): boolean {
  if (frontier) {
    const isMember = frontier.members.some(({ strategy }) => strategy.id === strategyId);
    return isMember || receipts.some(({ body }) => body.sides['challenger'] === strategyId);
  }
  return receipts.some(
    ({ body: { sides } }) => sides['champion'] === arena.champion.id && sides['challenger'] === strategyId,
  );
}
