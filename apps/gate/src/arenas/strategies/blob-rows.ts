import { type Caller, GateError, inTeam, teamOf, withoutTeam } from '@heldout/contracts';
import { lockBlobs, type Transaction } from '@heldout/store';
import { batchesOf } from '../../base/batches';
import type { NamedBlob } from './blob-needs';

const HASHES_A_STATEMENT = 1000;

export const inStatements = <Item>(items: Item[]): Iterable<Item[]> =>
  batchesOf(items, () => 1, HASHES_A_STATEMENT);

/**
 * The sizes, by hash, of those that a token has sent itself or that are held in an arena which it reaches. To that token
 * any other blob is as if absent, so a hash alone gives no access and confirms nothing.
 */
export async function blobsSeenBy(
  db: Transaction,
  { id, team, arenas }: Pick<Caller, 'id' | 'team' | 'arenas'>,
  hashes: string[],
): Promise<Map<string, number>> {
  const reachesAll = arenas === null;
  const reach = arenas ?? [];
  const sizes = new Map<string, number>();
  for (const batch of inStatements(hashes.map((hash) => inTeam(hash, team)))) {
    const rows = await db.$queryRaw<{ hash: string; bytes: bigint }[]>`
      SELECT hash, bytes FROM blobs b WHERE hash = ANY(${batch}::text[]) AND (
        EXISTS (SELECT FROM uploads WHERE hash = b.hash AND token_id = ${id} AND is_complete)
        OR EXISTS (SELECT FROM blob_sightings WHERE hash = b.hash AND (${reachesAll} OR arena = ANY(${reach}::text[])))
        OR EXISTS (SELECT FROM sweep_blobs JOIN runs ON runs.id = run_id
                    WHERE hash = b.hash AND (${reachesAll} OR arena = ANY(${reach}::text[]))))`;
    for (const { hash, bytes } of rows) sizes.set(withoutTeam(hash), Number(bytes));
  }
  return sizes;
}

interface Holder {
  arenaName: string;
  /** The token that brings the blobs there. */
  tokenId: string;
  /** If they are only for this sweep. */
  sweepId?: string;
}

/** Keeps blobs from the clean-up, and opens them to the arena's tokens. Throws for one that the token has yet to send. */
export async function holdBlobs(
  tx: Transaction,
  { arenaName, tokenId, sweepId }: Holder,
  blobs: NamedBlob[],
): Promise<void> {
  if (blobs.length === 0) return;
  await lockBlobs(tx);
  const token = await tx.token.findUnique({ where: { id: tokenId }, select: { arenas: true } });
  const team = teamOf(arenaName);
  const hashes = blobs.map(({ hash }) => hash);
  const sizes = await blobsSeenBy(
    tx,
    { id: tokenId, team, arenas: token?.arenas.length ? token.arenas : null },
    hashes,
  );
  const unsent = blobs.find(({ hash, bytes }) => sizes.get(hash) !== bytes);
  if (unsent) throw notSent(unsent);

  for (const batch of inStatements(hashes.map((hash) => inTeam(hash, team)))) {
    const sighted = await tx.blobSighting.findMany({ where: { arenaName, hash: { in: batch } } });
    const held = new Set(sighted.map(({ hash }) => hash));
    const fresh = batch.filter((hash) => !held.has(hash));
    if (sweepId === undefined)
      await tx.blobSighting.createMany({ data: fresh.map((hash) => ({ hash, arenaName })) });
    else await tx.sweepBlob.createMany({ data: fresh.map((hash) => ({ hash, runId: sweepId })) });
  }
}

function notSent({ name, hash, bytes }: NamedBlob): GateError {
  return new GateError(
    'BLOB_NOT_SENT',
    `The gate has no blob of ${bytes} bytes with the hash of "${name}" that this token may use.`,
    {
      field: `blobs.${name}`,
      hint: `Send it first, by PUT /v1/blobs/${hash}. A blob that no strategy holds is deleted after a while.`,
    },
  );
}
