import { GateProblem, type HeldoutClient } from '@heldout/client';
import { isUnderway, NewProposal, type Proposal, type Receipt } from '@heldout/contracts';
import { z } from 'zod';
import type { Proposer } from './proposer';

const RECEIPTS_RECALLED = 50;

/** What must outlive a stop. The verdicts themselves are on the gate. */
export const Progress = z.object({
  runId: z.string(),
  /** For each generation that has ended: its verdict, or how it ended without one. */
  outcomes: z.array(z.string()),
  /** Saved before it is sent, so that a stop neither loses it nor pays for it twice. */
  pending: NewProposal.nullable(),
});
export type Progress = z.infer<typeof Progress>;

export interface Generation {
  generation: number;
  /** Null when the gate found it invalid, and `problem` says why. */
  proposal: Proposal | null;
  receipt: Receipt | null;
  problem?: string;
  /** The gate answered with an earlier proposal's end. */
  isRepeat?: boolean;
}

export interface Evolution {
  client: HeldoutClient;
  arena: string;
  proposer: Proposer;
  generations: number;
  progress: Progress;
  save?: () => void;
}

/** Yields each generation as it ends. It is a plain client: it scores nothing, and the gate decides. */
export async function* evolve(evolution: Evolution): AsyncGenerator<Generation, void> {
  const { client, proposer, progress, save } = evolution;
  while (progress.outcomes.length < evolution.generations) {
    const generation = progress.outcomes.length + 1;
    if (!progress.pending) {
      const arena = await client.arena(evolution.arena);
      const latest = await client.receipts({ arena: arena.name, limit: RECEIPTS_RECALLED });
      const receipts = latest.items.filter(({ body }) => body.claim === undefined);
      const frontier = arena.policy.rule === 'frontier' ? await client.frontier(arena.name) : undefined;
      progress.pending = await proposer({ arena, generation, receipts, frontier });
      if (!progress.pending) return;
      save?.();
    }

    const ended = await submit(evolution, progress.pending, generation);
    progress.outcomes.push(ended.proposal?.verdict ?? ended.proposal?.status ?? 'invalid');
    progress.pending = null;
    save?.();
    yield ended;
  }
}

async function submit(
  { client, arena, progress }: Evolution,
  body: NewProposal,
  generation: number,
): Promise<Generation> {
  try {
    const accepted = await client.propose(arena, body, `evolve/${progress.runId}/${generation}`);
    const proposal = await client.waitForProposal(accepted.id);
    return {
      generation,
      isRepeat: !isUnderway(accepted),
      proposal,
      receipt: proposal.receiptId ? await client.receipt(proposal.receiptId) : null,
    };
  } catch (error) {
    if (!isInvalid(error)) throw error;
    return { generation, proposal: null, receipt: null, problem: error.message };
  }
}

export const isInvalid = (error: unknown): error is GateProblem =>
  error instanceof GateProblem && [413, 422].includes(error.problem.status);
