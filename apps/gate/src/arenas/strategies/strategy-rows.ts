import { contentOf, type StoredStrategy, type Strategy } from '@heldout/contracts';
import { canonicalJson } from '@heldout/ledger';
import type { Prisma, StrategyRow, Transaction } from '@heldout/store';
import { LRUCache } from 'lru-cache';
import { batchesOf } from '../../base/batches';
import { canonicalInSlices } from '../../base/canonical-in-slices';
import { parseInTurns } from '../../base/parse-in-turns';
import { hasManyValues } from '../../base/threads/weight';
import { unparsed } from '../../base/unparsed';
import { IDS_TO_FIND, wholeId } from '../../base/whole-id';
import { blobNeedsOf } from './blob-needs';
import { holdBlobs } from './blob-rows';

/** A strategy as it is stored. Unlike its objects, this costs nothing to copy from a thread. */
export type StrategyText = Pick<StrategyRow, 'id' | 'content'>;

const CHARACTERS_A_STATEMENT = 1024 * 1024;
const STRATEGIES_A_QUERY = 8;

export function textOf(strategy: StoredStrategy): StrategyText {
  return { id: strategy.id, content: canonicalJson(contentOf(strategy)) };
}

export async function textsInSlices(strategies: StoredStrategy[]): Promise<StrategyText[]> {
  const texts: StrategyText[] = [];
  for (const strategy of strategies)
    texts.push({ id: strategy.id, content: await canonicalInSlices(contentOf(strategy)) });
  return texts;
}

/** A heavy one stays text until it is read, since it is mostly just passed on. To read several, use `loadStrategies`. */
export function strategyOf(text: StrategyText): StoredStrategy {
  if (!hasManyValues(text.content)) return parseStrategy(text);
  // Canonical JSON has its keys in order.
  const hasBlobs = text.content.startsWith('{"blobs":');
  return unparsed<StoredStrategy>(`{"id":"${text.id}",${text.content.slice(1)}`, { id: text.id }, [
    ...(hasBlobs ? (['blobs'] as const) : []),
    'files',
    'params',
  ]);
}

function parseStrategy({ id, content }: StrategyText): StoredStrategy {
  return { id, ...contentOf(JSON.parse(content) as Strategy) };
}

/** A strategy's id is its hash, so what is kept here is never stale. */
const contents = new LRUCache<string, string>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: (content) => content.length,
});

/** In the order of `ids`. */
export async function loadStrategies(db: Transaction, ids: string[]): Promise<StoredStrategy[]> {
  return parseInTurns(await loadStrategyTexts(db, ids), ({ content }) => content, parseStrategy);
}

export async function loadStrategyTexts(db: Transaction, ids: string[]): Promise<StrategyText[]> {
  const byId = new Map(ids.map((id) => [id, contents.get(id)]));
  const missing = [...byId.keys()].filter((id) => byId.get(id) === undefined);
  while (missing.length > 0) {
    const where = { id: { in: missing.splice(0, STRATEGIES_A_QUERY) } };
    for (const { id, content } of await db.strategy.findMany({ where })) {
      byId.set(id, content);
      contents.set(id, content);
    }
  }
  return ids.map((id) => ({ id, content: byId.get(id)! }));
}

/** Puts them on the arena's record, with their blobs, which that token must have sent or be able to read. */
export async function saveStrategies(
  tx: Transaction,
  arenaName: string,
  strategies: StoredStrategy[],
  tokenId: string,
): Promise<void> {
  await holdBlobs(tx, { arenaName, tokenId }, blobNeedsOf(strategies).blobs);
  await saveStrategyTexts(tx, arenaName, await textsInSlices(strategies));
}

export async function saveStrategyTexts(
  tx: Transaction,
  arenaName: string,
  strategies: StrategyText[],
): Promise<void> {
  // Two transactions that insert the same rows in the same order cannot deadlock.
  const sorted = strategies.toSorted((a, b) => a.id.localeCompare(b.id));
  for (const data of batchesOf(sorted, ({ content }) => content.length, CHARACTERS_A_STATEMENT))
    await tx.strategy.createMany({ data, skipDuplicates: true });
  await tx.sighting.createMany({
    data: sorted.map(({ id }) => ({ strategyId: id, arenaName })),
    skipDuplicates: true,
  });
}

/** By its id, or the start of that. Null unless it has appeared in one of the arenas. */
export async function findStrategy(
  db: Transaction,
  said: string,
  arenaName: Prisma.StringFilter,
): Promise<StoredStrategy | null> {
  const seen = { sightings: { some: { arenaName } } };
  const id = await wholeId(said, 'strategy', async (prefix) => {
    const where = { id: { startsWith: prefix }, ...seen };
    return (await db.strategy.findMany({ where, select: { id: true }, take: IDS_TO_FIND })).map(
      ({ id }) => id,
    );
  });
  const row = await db.strategy.findUnique({ where: { id, ...seen } });
  return row && strategyOf(row);
}
