import { randomUUID } from 'node:crypto';
import { type BlobId, type Caller, GateError, inTeam } from '@heldout/contracts';
import { lockBlobs, type Transaction } from '@heldout/store';
import { byteSize } from '@heldout/wording';
import { quotaOf, storedByTeam, storedBytesOf } from '../../base/access/quotas';
import { teamOfCaller } from '../../base/access/reach';
import { unavailable } from '../../base/unavailable';

/** A gate that began to delete a blob this long ago has died. No request to the store lasts nearly as long. */
export const DOOM_LIFE_MS = 30 * 60_000;

export interface Upload extends BlobId {
  id: string;
  tokenId: string;
}

/** An admin has no quota but its team's, since it could make itself another token. */
export async function checkByteQuota(
  db: Transaction,
  caller: Caller,
  wanted: number,
  byDefault: number,
): Promise<void> {
  const { id, role } = caller;
  if (wanted <= 0) return;
  await checkTeamsQuota(db, teamOfCaller(caller), wanted);
  if (role === 'admin') return;
  const quota = Number((await db.token.findUnique({ where: { id } }))?.quotaBytes ?? byDefault);
  const used = (await storedBytesOf(db, [id])).get(id) ?? 0;
  if (used + wanted <= quota) return;
  throw new GateError(
    'QUOTA_EXCEEDED',
    `This would store ${byteSize(wanted)}, and ${byteSize(used)} of the token's ${byteSize(quota)} are used.`,
    { hint: `An admin can raise the quota: heldout tokens quota ${id} bytes=N` },
  );
}

async function checkTeamsQuota(db: Transaction, name: string, wanted: number): Promise<void> {
  const { bytes: quota } = quotaOf(await db.team.findUniqueOrThrow({ where: { name } }));
  if (quota === null) return;
  const used = await storedByTeam(db, name);
  if (used + wanted <= quota) return;
  throw new GateError(
    'QUOTA_EXCEEDED',
    `This would store ${byteSize(wanted)}, and ${byteSize(used)} of the team's ${byteSize(quota)} are used.`,
    { hint: `The gate's operator can raise the quota: heldout teams quota ${name} bytes=N` },
  );
}

/** Takes its room in the quota, and keeps the clean-up away from its hash. */
export async function beginUpload(
  tx: Transaction,
  caller: Caller,
  blob: BlobId,
  defaultQuota: number,
): Promise<Upload> {
  const hash = inTeam(blob.hash, caller.team);
  const bytes = blob.bytes;
  await lockBlobs(tx);
  const { doomedAt } = (await tx.blob.findUnique({ where: { hash } })) ?? {};
  if (doomedAt && Date.now() - doomedAt.getTime() < DOOM_LIFE_MS)
    throw unavailable('The blob store is being cleaned up.');
  const tokenId = caller.id;
  // A copy that takes the place of the token's own needs no more room, so a full quota does not stop a repair.
  const own = await tx.upload.findMany({ where: { hash, tokenId } });
  const freed = own.length === 1 && own[0]!.isComplete ? Number(own[0]!.bytes) : 0;
  await checkByteQuota(tx, caller, bytes - freed, defaultQuota);
  await tx.blob.upsert({
    where: { hash },
    create: { hash, wantedAt: new Date() },
    update: { doomedAt: null },
  });
  const upload = { id: randomUUID(), hash, tokenId, bytes };
  await tx.upload.createMany({ data: upload });
  return upload;
}

export async function completeUpload(tx: Transaction, { id, hash, tokenId, bytes }: Upload): Promise<void> {
  await lockBlobs(tx);
  await tx.upload.deleteMany({ where: { hash, tokenId, isComplete: true } });
  await tx.upload.update({ where: { id }, data: { isComplete: true } });
  await tx.blob.update({ where: { hash }, data: { bytes, wantedAt: new Date() } });
}

/** The blob's row is left to the clean-up, in case the store kept it after all. */
export async function dropUpload(tx: Transaction, { id }: Upload): Promise<void> {
  await tx.upload.deleteMany({ where: { id, isComplete: false } });
}

/** Frees the quota that was held by uploads whose gate died. */
export async function dropUnfinishedUploads(tx: Transaction, startedBefore?: Date): Promise<void> {
  await tx.upload.deleteMany({ where: { isComplete: false, startedAt: { lt: startedBefore } } });
}
