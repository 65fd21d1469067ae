import { COMMON, DEFAULT_TEAM, type EvaluatorId, type ShardId, type Versioned } from '@heldout/contracts';

const PIN_DIGITS = 16;
const RESULTS = 'results';

/** A worker listens only on the queues of the versions and files that it has, so it is never given another. */
export function shardQueueName(
  { name, version }: Versioned,
  evaluator: EvaluatorId | undefined,
  team: string,
): string {
  const builtIn = `shards-${name}-v${version}`;
  if (!evaluator) return builtIn;
  const base = ownedBy(team, `${builtIn}.${evaluator.name}.${evaluator.version}`);
  const { hash, sandbox } = evaluator.pin ?? {};
  return hash ? `${base}@${hash.slice(0, PIN_DIGITS)}${sandbox === 'none' ? '-unsandboxed' : ''}` : base;
}

export const builtInQueueName = (domain: Versioned): string => shardQueueName(domain, undefined, COMMON);

/**
 * A space is a set of keys that one Redis user can be held to. Each team has one for its evaluators, and the
 * built-in domains are in the common one.
 */
export function spaceOf(queue: string): string {
  if (queue.includes('/')) return queue.split('/')[0]!;
  return queue.includes('.') ? DEFAULT_TEAM : COMMON;
}

export const resultsQueueOf = (space: string): string =>
  space === COMMON ? RESULTS : ownedBy(space, `${RESULTS}.evaluators`);

export const isResultsQueue = (queue: string): boolean => queue === resultsQueueOf(spaceOf(queue));

/** The braces keep a space in one slot of a Redis Cluster, which a script over several keys needs. */
export const keyPrefixOf = (space: string): string => `heldout:{${space}}`;

const ownedBy = (team: string, queue: string) => (team === DEFAULT_TEAM ? queue : `${team}/${queue}`);

/** Names a shard's job and the job that carries its result. With the attempt in it, a retry is no duplicate. */
export const jobIdOf = ({ runId, firstCase, attempt }: ShardId): string => `${runId}.${firstCase}.${attempt}`;
