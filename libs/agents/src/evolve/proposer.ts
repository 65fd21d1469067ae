import type { HeldoutClient } from '@heldout/client';
import type { Arena, Frontier, NewProposal, Receipt, StoredStrategy } from '@heldout/contracts';
import type { Draft } from './stack/draft';

const RECEIPTS_RECALLED = 50;

export interface Situation {
  arena: Arena;
  /** Counts from 1. */
  generation: number;
  /** The arena's latest receipts, newest first, whoever proposed them. */
  receipts: Receipt[];
  /** In a frontier arena. */
  frontier?: Frontier;
  /** In a run that stacks its edits. */
  draft?: Draft;
}

export async function readSituation(
  client: HeldoutClient,
  arena: Arena,
  generation: number,
): Promise<Situation> {
  const latest = await client.receipts({ arena: arena.name, limit: RECEIPTS_RECALLED });
  const receipts = latest.items.filter(({ body }) => body.claim === undefined);
  const frontier = arena.policy.rule === 'frontier' ? await client.frontier(arena.name) : undefined;
  return { arena, generation, receipts, frontier };
}

export const strategyToEdit = ({ arena, draft }: Situation): StoredStrategy =>
  draft?.strategy ?? arena.champion;

/** Null when it has nothing more to propose. */
export type Proposer = (situation: Situation) => Promise<NewProposal | null>;

export function scriptedProposer(script: NewProposal[]): Proposer {
  return ({ generation }) => Promise.resolve(script[generation - 1] ?? null);
}

export function wasTried({ arena, receipts, frontier, draft }: Situation, strategyId: string): boolean {
  if (draft?.edits.some(({ strategy }) => strategy === strategyId)) return true;
  if (frontier) {
    const isMember = frontier.members.some(({ strategy }) => strategy.id === strategyId);
    return isMember || receipts.some(({ body }) => body.sides['challenger'] === strategyId);
  }
  return receipts.some(
    ({ body: { sides } }) => sides['champion'] === arena.champion.id && sides['challenger'] === strategyId,
  );
}

/** By its strategy, since a generation's number comes again in the next run, and is not its trial's. */
export const nameFor = (proposer: string, strategyId: string): string =>
  `${proposer} ${strategyId.slice(0, 8)}`;
