import type { EvaluatorId, ShardId, Versioned } from '@heldout/contracts';

/** The braces keep every key in one slot of a Redis Cluster, which a script over several keys needs. */
export const QUEUE_PREFIX = 'heldout:{default}';
export const RESULTS_QUEUE = 'results';

const PIN_DIGITS = 16;

/** A worker listens only on the queues of the versions and files that it has, so it is never given another. */
export function shardQueueName({ name, version }: Versioned, evaluator?: EvaluatorId): string {
  const base = `shards-${name}-v${version}${evaluator ? `.${evaluator.name}.${evaluator.version}` : ''}`;
  const { hash, sandbox } = evaluator?.pin ?? {};
  return hash ? `${base}@${hash.slice(0, PIN_DIGITS)}${sandbox === 'none' ? '-unsandboxed' : ''}` : base;
}

/** Names a shard's job and the job that carries its result. With the attempt in it, a retry is no duplicate. */
export const jobIdOf = ({ runId, firstCase, attempt }: ShardId): string => `${runId}.${firstCase}.${attempt}`;
