import { z } from 'zod';
import { Hash, JsonObject } from './scalars';

export const BlobId = z.strictObject({
  hash: Hash.describe('The SHA-256 of its bytes.'),
  bytes: z.int().min(0),
});
export type BlobId = z.infer<typeof BlobId>;

/** A file that a strategy names by its hash. Its bytes are in the blob store. */
export const BlobFile = BlobId.extend({ executable: z.boolean().optional() });
export type BlobFile = z.infer<typeof BlobFile>;

export const Strategy = z.object({
  params: JsonObject.describe('Knobs.'),
  files: z.record(z.string(), z.string()).describe('Named texts, such as code or prompts.'),
  blobs: z.record(z.string(), BlobFile).optional().describe('Binary or large files. Absent if it has none.'),
});
export type Strategy = z.infer<typeof Strategy>;

export const StoredStrategy = z.object({ id: Hash, ...Strategy.shape });
export type StoredStrategy = z.infer<typeof StoredStrategy>;

/** What a strategy's id is the hash of. An empty `blobs` is left out, so that one strategy has one id. */
export function contentOf({ params, files, blobs }: Strategy): Strategy {
  return blobs && Object.keys(blobs).length > 0 ? { params, files, blobs } : { params, files };
}

/** Changes to lay over a strategy. Null deletes a key. A name in `files` or `blobs` replaces that name in both. */
export const StrategyPatch = z.strictObject({
  params: JsonObject.nullish(),
  files: z.record(z.string(), z.string().nullable()).nullish(),
  blobs: z
    .record(z.string(), BlobFile.nullable())
    .nullish()
    .describe('Binary or large files, each sent beforehand by PUT /v1/blobs/{hash}.'),
  replaceFiles: z.boolean().optional().describe("Drop all of the parent's files and blobs first."),
});
export type StrategyPatch = z.infer<typeof StrategyPatch>;

export const CommitId = z
  .string()
  .regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "must be a commit's whole id: 40 or 64 lower-case hex digits")
  .describe(
    'The git commit that its proposer says the files are from. The gate has no repository to check it in.',
  );

const Change = z.object({ from: z.unknown(), to: z.unknown() });

/**
 * Changed keys only; null stands for an absent key. A file or a blob is named by the SHA-256 of its bytes, with " +x"
 * after it if it is executable.
 */
export const StrategyDiff = z.object({
  params: z.record(z.string(), Change),
  files: z.record(z.string(), Change),
});
export type StrategyDiff = z.infer<typeof StrategyDiff>;
