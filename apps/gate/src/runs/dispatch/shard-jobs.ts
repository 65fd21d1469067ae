import { type PackedShardJob, packSeeds } from '@heldout/queue';
import { caseAt, seedsOf } from '@heldout/scoring';
import type { ShardRow, Transaction } from '@heldout/store';
import { loadStrategyTexts } from '../../arenas/strategies/strategy-rows';
import { batchesOf } from '../../base/batches';
import { positionsOf } from '../state/row-order';
import { domainOf, hasEvaluator, type Run, type RunKind } from '../state/run';
import { BYTES_AT_ONCE, largestRowBytes } from './row-bytes';

/** Gives the jobs in batches that are bounded in bytes, since each batch is read and written in one piece. */
export async function* jobsFor(
  db: Transaction,
  kind: RunKind,
  run: Run,
  shards: ShardRow[],
): AsyncIterable<PackedShardJob[]> {
  const ids = run.probeStrategyId ? [...run.strategyIds, run.probeStrategyId] : run.strategyIds;
  const strategies = (await loadStrategyTexts(db, ids)).map(({ content }) => content);
  const fixedBytes = strategies.reduce((bytes, { length }) => bytes + length, run.config.length);
  const rowBytes = await largestRowBytes(db, run);
  for (const batch of batchesOf(shards, ({ cases }) => fixedBytes + cases * rowBytes, BYTES_AT_ONCE))
    yield await packedJobs(db, kind, run, strategies, batch);
}

/** A job holds its own cases and their seeds, and for an evaluator one more to probe with. Never a trial's seed. */
async function packedJobs(
  db: Transaction,
  kind: RunKind,
  run: Run,
  strategies: string[],
  shards: ShardRow[],
): Promise<PackedShardJob[]> {
  const { split } = kind;
  // A recount makes the very same calls, so that they are as likely to fail.
  const firstRowOf = ({ firstCase }: ShardRow) => firstCase % run.maxCases;
  const indexes = (shard: ShardRow) =>
    Array.from({ length: shard.cases }, (_, row) => firstRowOf(shard) + row);
  const rowAt = await rowReader(db, kind, run, () =>
    shards.flatMap((shard) => [...indexes(shard), probeCase(run, shard)]),
  );

  return shards.map((shard) => {
    const { runId, firstCase, cases, attempt, faults, partial, reserved } = shard;
    const probed = probeCase(run, shard);
    return {
      runId,
      firstCase,
      attempt,
      proposalId: run.proposalId,
      domain: domainOf(run),
      config: run.config,
      split,
      traces: run.traces,
      secret: run.hidden,
      strategies: strategies.slice(0, run.strategyIds.length),
      seeds:
        split === 'practice' && !run.hidden
          ? { sweepSeed: run.seed, cases }
          : packSeeds(seedsOf(run.seed, split, firstRowOf(shard), cases)),
      ...kind.jobTerms(run, firstCase),
      ...(run.repeats > 1 && { repeats: run.repeats }),
      ...(run.frontier && { frontier: true }),
      rows: rowAt && indexes(shard).map(rowAt),
      ...(hasEvaluator(run) && {
        probe: {
          strategy: strategies.at(-1)!,
          row: rowAt?.(probed),
          seed: caseAt(run.seed, split, probed).seed,
        },
        partial: partial ?? undefined,
        followsFault: faults > 0,
        ...(run.passes > 1 && { recount: run.passes - 1 }),
        mostCalls: run.allowance === null ? undefined : reserved,
      }),
    };
  });
}

/**
 * A probe that failed for reasons of its own would give a crashed challenger a second draw. So it is, where
 * possible, a case that the champion has been seen to handle, and otherwise another at each attempt.
 */
function probeCase(run: Run, { firstCase, attempt }: ShardRow): number {
  if (run.probeCase !== null) return run.probeCase;
  const others = Math.max((run.caseSetSize ?? Infinity) - 1, 1);
  return (firstCase + 1 + ((attempt - 1) % others)) % (run.caseSetSize ?? Infinity);
}

async function rowReader(
  db: Transaction,
  kind: RunKind,
  run: Run,
  wanted: () => number[],
): Promise<((index: number) => string) | undefined> {
  const { caseSetId: setId } = run;
  if (setId === null) return undefined;
  const indexes = wanted();
  const order = kind.keepsOrderOfFile(run) ? undefined : await positionsOf(db, run);
  const positionOf = (index: number) => order?.[index] ?? index;
  const rows = await db.$queryRaw<{ position: number; json: string }[]>`
    SELECT position, json FROM case_rows WHERE set_id = ${setId} AND position = ANY(${indexes.map(positionOf)}::int[])`;
  const byPosition = new Map(rows.map(({ position, json }) => [position, json]));
  return (index) => byPosition.get(positionOf(index))!;
}
