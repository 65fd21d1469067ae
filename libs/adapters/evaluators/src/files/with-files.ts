import { BlobFault } from '@heldout/blobs';
import type { FileTree, Strategy } from '@heldout/contracts';
import { codeOf } from '@heldout/platform';
import type { Answer, EvaluatorSpec } from '../evaluator';
import { type Fault, fault } from '../protocol';
import { canWriteNames } from '../scratch/scratch';
import { CacheTooSmall, type FileCache, type Lease } from './file-cache';

/**
 * Runs `ask` with the strategy's blobs at hand, if it has any. Whatever keeps them from being the ones that it names is
 * a fault of the machinery, and takes the place of the answer.
 */
export async function withFiles<Result = Answer>(
  { spec, cache }: { spec: EvaluatorSpec; cache: FileCache | undefined },
  strategy: Strategy,
  ask: (tree: FileTree | undefined) => Promise<Result>,
): Promise<Result | Fault> {
  if (!strategy.blobs) return ask(undefined);
  if (!spec.run && !spec.grade)
    return final('a strategy has blobs, which a URL cannot be given. It needs a "run" step');
  if (!cache) return fault('unreached', 'a strategy has blobs, and the worker has no HELDOUT_S3_URL');
  if (!canWriteNames(Object.keys({ ...strategy.files, ...strategy.blobs })))
    return fault('failed', 'the strategy has a file whose name is not a plain path inside its folder');

  let lease: Lease;
  try {
    lease = await cache.lend(strategy);
  } catch (error) {
    return faultOf(error);
  }
  const [asked] = await Promise.allSettled([ask(lease.tree)]);
  const wereSound = await lease.end();
  if (asked.status === 'rejected') throw asked.reason;
  return wereSound
    ? asked.value
    : fault('outage', "one of the strategy's files was written to during the call");
}

/** No call was made, so the case is as if it had never been begun. */
const final = (summary: string): Fault => ({ ...fault('unreached', summary), isFinal: true });

function faultOf(error: unknown): Fault {
  if (error instanceof CacheTooSmall) return final(error.message);
  if (error instanceof BlobFault)
    return final(
      `the blob ${error.hash} ${error.what} in the store. Restore it, or send the file again with --resend, and then retry`,
    );
  // The code alone, since proposers read this, and a message may name a bucket or a path.
  return fault(
    'unreached',
    `a strategy's blobs could not be fetched (${codeOf(error) ?? (error as Error).name})`,
  );
}
