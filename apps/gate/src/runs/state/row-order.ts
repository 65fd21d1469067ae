import { groupedOrder, type RowOrder } from '@heldout/case-sets';
import { shuffledPositions } from '@heldout/scoring';
import type { RunRow, Transaction } from '@heldout/store';
import { LRUCache } from 'lru-cache';
import { groupsOfRows } from '../../arenas/case-sets/surveys';

// Every shard and every result of a trial needs its order, which takes a pass over the whole set.
const groupedOrders = new LRUCache<string, RowOrder>({ max: 32 });
const shuffles = new LRUCache<string, Uint32Array>({ max: 32 });

/** Undefined where every row is a case of its own. */
export async function rowOrderOf(
  db: Transaction,
  { seed, surveyId }: Pick<RunRow, 'seed' | 'surveyId'>,
): Promise<RowOrder | undefined> {
  if (surveyId === null) return undefined;
  // A pilot's seed is its caller's choice, so two sets can meet the same one.
  const key = `${surveyId} ${seed}`;
  const order = groupedOrders.get(key) ?? groupedOrder(seed, await groupsOfRows(db, surveyId));
  groupedOrders.set(key, order);
  return order;
}

/** Where each of a run's rows lies in its set. */
export async function positionsOf(
  db: Transaction,
  run: Pick<RunRow, 'seed' | 'surveyId' | 'caseSetSize'>,
): Promise<Uint32Array> {
  return (await rowOrderOf(db, run))?.positions ?? shuffleOf(run.seed, run.caseSetSize!);
}

function shuffleOf(seed: string, size: number): Uint32Array {
  const key = `${size} ${seed}`;
  const positions = shuffles.get(key) ?? shuffledPositions(seed, size, size);
  shuffles.set(key, positions);
  return positions;
}
