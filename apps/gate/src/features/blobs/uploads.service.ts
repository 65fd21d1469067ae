import { BlobFault, type Chunks, type LastingStore } from '@heldout/blobs';
import { type BlobId, type BlobOffer, type Caller, GateError, inTeam, LIMITS } from '@heldout/contracts';
import { LOG, type Log } from '@heldout/platform';
import { type Database, lockBlobs } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { loadArena } from '../../arenas/state/arena-state';
import { type BlobNeeds, blobNeedsOf } from '../../arenas/strategies/blob-needs';
import { blobsSeenBy, inStatements } from '../../arenas/strategies/blob-rows';
import { checkBlobNames, checkSentNames, notInSchema } from '../../arenas/strategies/lay-files';
import { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { arenaMeant, teamOfCaller } from '../../base/access/reach';
import { BLOB_STORE, DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { schemaAt } from '../../base/validation';
import { required, storeOutage } from './store-faults';
import { beginUpload, checkByteQuota, completeUpload, dropUpload, type Upload } from './upload-rows';

@Injectable()
export class UploadsService {
  /** By token. Each holds some memory. */
  private readonly underway = new Map<string, number>();

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(BLOB_STORE) private readonly store: LastingStore | null,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    @Inject(LOG) private readonly log: Log,
    private readonly checks: StrategyChecks,
  ) {}

  /** Refuses now what would be refused after they were sent. The others are kept for as long as if they had just come. */
  async missing(caller: Caller, { blobs, arena }: BlobOffer): Promise<string[]> {
    const needs = blobNeedsOf([{ blobs }]);
    if (arena !== undefined) await this.checkArena(caller, arena, needs);
    required(this.store);
    this.checks.checkBlobBytes(needs.mostBytes);
    checkSentNames({ blobs }, []);
    checkBlobNames({ files: {}, blobs }, []);

    return this.db.$transaction(async (tx) => {
      await lockBlobs(tx);
      const seen = await blobsSeenBy(
        tx,
        caller,
        needs.blobs.map(({ hash }) => hash),
      );
      for (const batch of inStatements([...seen.keys()].map((hash) => inTeam(hash, caller.team))))
        await tx.blob.updateMany({ where: { hash: { in: batch } }, data: { wantedAt: new Date() } });
      const missing = needs.blobs.filter(({ hash }) => !seen.has(hash));
      const wanted = missing.reduce((sum, { bytes }) => sum + bytes, 0);
      await checkByteQuota(tx, caller, wanted, this.limits.tokenBlobBytes);
      return missing.map(({ hash }) => hash);
    });
  }

  /** Returns once the blob would survive a power cut. `chunks` is read only if the upload is admitted. */
  async receive(caller: Caller, blob: BlobId, chunks: Chunks): Promise<void> {
    const store = required(this.store).of(teamOfCaller(caller));
    this.checks.checkBlobBytes(blob.bytes);
    await this.inTurn(caller, async () => {
      const upload = await this.db.$transaction((tx) =>
        beginUpload(tx, caller, blob, this.limits.tokenBlobBytes),
      );
      try {
        await store.put(blob, chunks).catch((error: unknown) => {
          throw refusalFor(error);
        });
        await this.db.$transaction((tx) => completeUpload(tx, upload));
      } catch (error) {
        await this.drop(upload);
        throw error;
      }
    });
  }

  private async checkArena(caller: Caller, arena: string, needs: BlobNeeds): Promise<void> {
    const state = await loadArena(this.db, arenaMeant(caller, arena));
    const [blob] = needs.blobs;
    if (blob && !schemaAt(await this.checks.describe(state), ['blobs'])) throw notInSchema(blob.name);
    this.checks.admitBlobs(state, needs);
  }

  private async inTurn({ id }: Caller, upload: () => Promise<void>): Promise<void> {
    const others = this.underway.get(id) ?? 0;
    if (others >= LIMITS.uploadsAtOnce)
      throw new GateError('RATE_LIMITED', `This token has ${LIMITS.uploadsAtOnce} uploads under way.`, {
        hint: 'Wait for one to end.',
        retryAfterSeconds: 2,
      });
    this.underway.set(id, others + 1);
    await upload().finally(() => this.underway.set(id, this.underway.get(id)! - 1));
  }

  private async drop(upload: Upload): Promise<void> {
    await dropUpload(this.db, upload).catch((err: unknown) => this.log.warn({ err }, 'left to the clean-up'));
  }
}

function refusalFor(error: unknown): GateError {
  if (error instanceof GateError) return error;
  if (!(error instanceof BlobFault)) return storeOutage(error);
  return new GateError(
    'HASH_MISMATCH',
    'The body does not have the SHA-256 that its address gives, and was not kept.',
    {
      hint: 'Send the bytes as they are, with no form or encoding around them.',
    },
  );
}
