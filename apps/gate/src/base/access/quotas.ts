import { GateError, type Token } from '@heldout/contracts';
import {
  lockOwner,
  lockTeam,
  type RunRow,
  type TeamRow,
  type TokenRow,
  type Transaction,
} from '@heldout/store';
import { assertNotRevoked } from './assert-not-revoked';
import { namedIn } from './reach';

export interface Usage {
  trials: number;
  cases: number;
}

const numberOf = (count: bigint | null) => (count === null ? null : Number(count));

export const quotaOf = (row: TokenRow | TeamRow): Token['quota'] => ({
  trials: row.quotaTrials,
  cases: numberOf(row.quotaCases),
  bytes: numberOf(row.quotaBytes),
});

export const usedBy = (row: TokenRow): Usage => ({ trials: row.usedTrials, cases: Number(row.usedCases) });

/** By token. An upload that is under way counts in full. */
export async function storedBytesOf(db: Transaction, tokenIds: string[]): Promise<Map<string, number>> {
  const sums = await db.upload.groupBy({
    by: 'tokenId',
    where: { tokenId: { in: tokenIds } },
    _sum: { bytes: true },
  });
  return new Map(sums.map(({ tokenId, _sum }) => [tokenId, Number(_sum.bytes)]));
}

/**
 * Work under way holds the most that it could use, so no number of requests at once can pass a quota.
 * A revoked token has none left. Takes the owner's lock.
 */
export async function checkQuota(tx: Transaction, tokenId: string, wanted: Usage): Promise<void> {
  await lockOwner(tx, tokenId);
  await assertNotRevoked(tx, tokenId);
  const row = await tx.token.findUnique({ where: { id: tokenId }, include: { team: true } });
  if (!row) return;
  if (limitsWork(row)) assertRoom('token', quotaOf(row), usedBy(row), await heldBy(tx, [tokenId]), wanted);
  if (!limitsWork(row.team)) return;
  await lockTeam(tx, row.teamName);
  // What is held is read first, so work that ends meanwhile counts twice and never not at all.
  const held = await heldBy(tx, await tokensOfTeam(tx, row.teamName));
  assertRoom('team', quotaOf(row.team), await usedByTeam(tx, row.teamName), held, wanted);
}

/** Revoked tokens count. */
export async function usedByTeam(db: Transaction, teamName: string): Promise<Usage> {
  const { _sum } = await db.token.aggregate({
    where: { teamName },
    _sum: { usedTrials: true, usedCases: true },
  });
  return { trials: _sum.usedTrials ?? 0, cases: Number(_sum.usedCases) };
}

export async function storedByTeam(db: Transaction, team: string): Promise<number> {
  const { _sum } = await db.upload.aggregate({ where: { hash: namedIn(team) }, _sum: { bytes: true } });
  return Number(_sum.bytes);
}

const tokensOfTeam = async (db: Transaction, teamName: string) =>
  (await db.token.findMany({ where: { teamName, revokedAt: null }, select: { id: true } })).map(
    ({ id }) => id,
  );

const limitsWork = ({ quotaTrials, quotaCases }: TokenRow | TeamRow) =>
  quotaTrials !== null || quotaCases !== null;

function assertRoom(whose: string, quota: Token['quota'], used: Usage, held: Usage, wanted: Usage): void {
  for (const unit of ['trials', 'cases'] as const) {
    const left = (quota[unit] ?? Infinity) - used[unit];
    if (wanted[unit] === 0 || wanted[unit] <= left - held[unit]) continue;
    const mayFreeUp = unit === 'cases' && wanted.cases <= left;
    throw new GateError(
      'QUOTA_EXCEEDED',
      `This may use ${wanted[unit]} of the ${whose}'s ${quota[unit] ?? ''} ${unit}; ${used[unit]} are used, and work under way holds ${held[unit]}.`,
      mayFreeUp
        ? { hint: 'Wait for that work to end.', retryAfterSeconds: 10 }
        : {
            hint: `${whose === 'team' ? "The gate's operator" : 'An admin'} can raise the quota.${unit === 'cases' && wanted.trials > 0 ? " A trial holds the policy's maxCases until it ends." : ''}`,
          },
    );
  }
}

/** Called as work ends, with what it really used. Takes the owner's lock. */
export async function charge(tx: Transaction, tokenId: string, { trials, cases }: Usage): Promise<void> {
  await lockOwner(tx, tokenId);
  // eslint-disable-next-line heldout/one-writer-a-table -- every layer charges, and only these two counters change
  await tx.token.updateMany({
    where: { id: tokenId },
    data: { usedTrials: { increment: trials }, usedCases: { increment: cases } },
  });
}

async function heldBy(tx: Transaction, tokenIds: string[]): Promise<Usage> {
  const proposals = await tx.proposal.aggregate({
    where: { proposerId: { in: tokenIds }, status: { in: ['queued', 'running'] } },
    _count: true,
    _sum: { reservedCases: true },
  });
  const sweeps = await tx.run.findMany({
    where: { ownerId: { in: tokenIds }, kind: 'sweep', status: { in: ['queued', 'running', 'scored'] } },
    select: { maxCases: true, sideNames: true, repeats: true },
  });
  const cases = sweeps.reduce(
    (sum, sweep) => sum + sweep.maxCases * sweep.sideNames.length * sweep.repeats,
    proposals._sum.reservedCases ?? 0,
  );
  return { trials: proposals._count, cases };
}

/** A token can read its own use, so a hidden trial is charged in full whatever its length. */
export const usageOf = ({ hidden, maxCases, maxGroups }: RunRow, cases: number): Usage => ({
  trials: 1,
  cases: hidden ? (maxGroups ?? maxCases) : cases,
});
