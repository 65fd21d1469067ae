import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  ListMultipartUploadsCommand,
  ListPartsCommand,
  type ListPartsRequest,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
  type S3ClientConfig,
  UploadPartCommand,
} from '@aws-sdk/client-s3';
import { type BlobId, Hash } from '@heldout/contracts';
import {
  BlobFault,
  checkedAgainst,
  type Chunks,
  folderOfTeam,
  type LastingStore,
  nameOf,
} from './blob-store';
import { partsOf } from './parts';

/** S3 takes up to 10,000 parts, of 5 MiB or more. An upload holds one in memory. */
const LEAST_PART_BYTES = 8 * 1024 * 1024;
const MOST_PARTS = 10_000;
const TIMEOUTS = { connectionTimeout: 10_000, socketTimeout: 120_000 };

/** One object for each blob. An upload is completed only once its bytes have been found to match its key. */
export class S3Blobs implements LastingStore {
  private readonly s3: S3Client;
  private readonly bucket: string;
  private readonly prefix: string;

  /** `url` is `s3://BUCKET/PREFIX`. What `config` leaves out, the SDK finds as every AWS client does. */
  constructor(url: string, config: Pick<S3ClientConfig, 'endpoint' | 'region' | 'credentials'> | S3Client) {
    const { hostname, pathname } = new URL(url);
    this.bucket = hostname;
    this.prefix = pathname.replace(/\/*$/, '/').slice(1);
    this.s3 =
      config instanceof S3Client
        ? config
        : new S3Client({
            ...config,
            forcePathStyle: config.endpoint !== undefined,
            followRegionRedirects: true,
            // Not every S3 server knows these, and each blob is checked against its SHA-256 as it is read.
            requestChecksumCalculation: 'WHEN_REQUIRED',
            responseChecksumValidation: 'WHEN_REQUIRED',
            requestHandler: TIMEOUTS,
          });
  }

  of(team: string): S3Blobs {
    return new S3Blobs(`s3://${this.bucket}/${this.prefix}${folderOfTeam(team)}`, this.s3);
  }

  async put(blob: BlobId, chunks: Chunks): Promise<void> {
    const object = this.objectOf(blob.hash);
    const partBytes = Math.max(LEAST_PART_BYTES, Math.ceil(blob.bytes / MOST_PARTS));
    const parts = partsOf(checkedAgainst(blob, chunks), Math.min(partBytes, blob.bytes));
    if (blob.bytes > partBytes) return this.putInParts(object, parts);
    for await (const Body of parts) await this.s3.send(new PutObjectCommand({ ...object, Body }));
  }

  async *read(hash: string): AsyncIterable<Uint8Array> {
    const { Body } = await this.s3.send(new GetObjectCommand(this.objectOf(hash))).catch((error: unknown) => {
      throw error instanceof NoSuchKey ? new BlobFault(hash, 'is missing') : error;
    });
    yield* checkedAgainst({ hash }, Body as AsyncIterable<Uint8Array>);
  }

  async delete(hashes: string[]): Promise<void> {
    await Promise.all(hashes.map((hash) => this.s3.send(new DeleteObjectCommand(this.objectOf(hash)))));
  }

  /** It takes up to 1,000 at a time, and none whose key is not a blob's. */
  async discardUnfinished(before: Date): Promise<void> {
    const { bucket: Bucket, prefix: Prefix } = this;
    const { Uploads = [] } = await this.s3.send(new ListMultipartUploadsCommand({ Bucket, Prefix }));
    for (const { Key, UploadId, Initiated } of Uploads) {
      if (!Hash.safeParse(Key!.slice(Prefix.length)).success) continue;
      const upload = { Bucket, Key, UploadId };
      const begunAt = Initiated ?? (await this.firstPartAt(upload));
      if (begunAt && begunAt <= before) await this.s3.send(new AbortMultipartUploadCommand(upload));
    }
  }

  /** Some servers, such as SeaweedFS, do not say when an upload began. One with no part takes no room. */
  private async firstPartAt(upload: ListPartsRequest): Promise<Date | undefined> {
    try {
      return (await this.s3.send(new ListPartsCommand({ ...upload, MaxParts: 1 }))).Parts?.[0]?.LastModified;
    } catch (error) {
      // It has ended since it was listed.
      if ((error as Error).name === 'NoSuchUpload') return undefined;
      throw error;
    }
  }

  private async putInParts(object: { Bucket: string; Key: string }, parts: Chunks): Promise<void> {
    const { UploadId } = await this.s3.send(new CreateMultipartUploadCommand(object));
    const upload = { ...object, UploadId };
    try {
      const Parts: CompletedPart[] = [];
      for await (const Body of parts) {
        const PartNumber = Parts.length + 1;
        const { ETag } = await this.s3.send(new UploadPartCommand({ ...upload, PartNumber, Body }));
        Parts.push({ PartNumber, ETag });
      }
      await this.s3.send(new CompleteMultipartUploadCommand({ ...upload, MultipartUpload: { Parts } }));
    } catch (error) {
      // If this fails too, `discardUnfinished` makes up for it.
      await this.s3.send(new AbortMultipartUploadCommand(upload)).catch(() => undefined);
      throw error;
    }
  }

  private objectOf(hash: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + nameOf(hash) };
  }
}
