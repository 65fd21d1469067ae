import {
  type Caller,
  type JsonObject,
  type Policy,
  type Proposal,
  type ProposalsQuery,
  type ProposalStatus,
  verdictInFull,
} from '@heldout/contracts';
import type { Prisma } from '@heldout/store';
import { strategyOf } from '../../arenas/strategies/strategy-rows';
import { maySee } from '../../base/access/sight';
import { tallyOf } from '../../contest/state/trial-rows';

/** The trial's fields are named one by one, so that its seed is never even read. */
export const WITH_VIEW = {
  strategy: true,
  arena: { select: { policy: true } },
  trial: {
    select: {
      tally: true,
      maxCases: true,
      maxGroups: true,
      passes: true,
      hidden: true,
      releaseAt: true,
      heldReceiptId: true,
      progressedAt: true,
      held: { select: { verdict: true, reason: true } },
    },
  },
  receipt: { select: { verdict: true, reason: true } },
} satisfies Prisma.ProposalInclude;

export function proposalView(
  caller: Caller,
  row: Prisma.ProposalGetPayload<{ include: typeof WITH_VIEW }>,
): Proposal {
  const policy = JSON.parse(row.arena.policy) as Policy;
  const sees = maySee(caller, row.trial?.hidden ?? policy.feedback === 'verdict');
  // The trial and its held receipt are read one after the other, and the hold may begin between the two.
  const held = sees && row.trial?.held && row.trial.heldReceiptId ? row.trial : undefined;
  const outcome = held?.held ?? row.receipt;
  const reason = sees ? outcome?.reason : undefined;
  const recount = (row.trial?.passes ?? 1) - 1;
  return {
    id: row.id,
    arena: row.arenaName,
    name: row.name,
    status: held ? 'decided' : (row.status as ProposalStatus),
    strategy: strategyOf(row.strategy),
    parent: row.parentId,
    commit: row.commit ?? undefined,
    hypothesis: JSON.parse(row.hypothesis ?? 'null') as JsonObject | null,
    proposer: { id: row.proposerId, name: row.proposerName },
    purpose: row.purpose,
    way: row.way ?? undefined,
    progress: {
      cases: sees ? (row.trial ? tallyOf(row.trial).cases : 0) : null,
      maxCases: row.trial?.maxGroups ?? row.trial?.maxCases ?? policy.maxCases,
      ...(sees && recount > 0 && { recount }),
    },
    verdict: outcome ? verdictInFull(outcome.verdict, reason) : null,
    reason: reason ?? null,
    receiptId: held?.heldReceiptId ?? row.receiptId,
    heldUntil: held?.releaseAt?.toISOString(),
    cause: row.cause,
    hasTrial: row.trialId !== null,
    abandonments: row.abandonments,
    createdAt: row.createdAt.toISOString(),
    endedAt: (held?.progressedAt ?? row.endedAt)?.toISOString() ?? null,
  };
}

export function proposalsWhere(
  caller: Caller,
  arenaName: string,
  { status, name, since }: Omit<ProposalsQuery, 'cursor' | 'limit'>,
): Prisma.ProposalWhereInput {
  return {
    arenaName,
    name,
    endedAt: since === undefined ? undefined : { gt: new Date(since) },
    ...withStatus(caller, status),
  };
}

/** The proposals that have this status in the caller's eyes. */
function withStatus({ seesScores }: Caller, status: ProposalStatus | undefined): Prisma.ProposalWhereInput {
  const held = { status: 'running', trial: { releaseAt: { not: null } } };
  if (seesScores && status === 'decided') return { OR: [{ status }, held] };
  return seesScores && status === 'running' ? { status, NOT: held } : { status };
}
