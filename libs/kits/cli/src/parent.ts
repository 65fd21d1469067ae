import type { HeldoutClient } from '@heldout/client';
import {
  type Arena,
  describePatch,
  gridCombinations,
  gridPatchOf,
  gridSize,
  Hash,
  HashPrefix,
  Label,
  LIMITS,
  type NewSweep,
  type StoredStrategy,
  type Strategy,
  type StrategyPatch,
} from '@heldout/contracts';
import { patchBetween } from '@heldout/ledger';
import { UsageError } from '@heldout/platform';
import { shortId } from '@heldout/wording';
import { unlessMissing } from './unless-missing';

export const PARENT_FLAG = [
  '--parent <name-or-id>',
  "what to lay the changes over: a proposal's name, or the start of a strategy's id (default: the champion)",
] as const;

export async function findParent(
  client: HeldoutClient,
  arena: string,
  said: string | undefined,
): Promise<string | undefined> {
  if (said === undefined || Hash.safeParse(said).success) return said;
  const named = await strategiesNamed(client, arena, said);
  if (named.length > 1)
    throw new UsageError(
      `--parent: several strategies in ${arena} are named "${said}". Give the id of one, newest first: ${named.map(shortId).join(', ')}.`,
    );
  if (named.length === 1) return named[0];

  const prefix = HashPrefix.safeParse(said.trim()).data;
  const strategy = prefix && (await unlessMissing(client.strategy(prefix)));
  if (strategy) return strategy.id;
  throw new UsageError(
    `--parent: "${said}" is no proposal's name in ${arena}, nor 4 or more digits of a strategy's id. "heldout lineage ${arena}" lists them.`,
  );
}

async function strategiesNamed(client: HeldoutClient, arena: string, said: string): Promise<string[]> {
  const name = Label.safeParse(said).data;
  if (name === undefined) return [];
  const ids = new Set<string>();
  let cursor: string | undefined;
  do {
    const { items, next } = await client.proposals(arena, { name, cursor });
    for (const { strategy } of items) ids.add(strategy.id);
    cursor = next ?? undefined;
  } while (cursor !== undefined && ids.size < 2);
  return [...ids];
}

export async function loadParent(
  client: HeldoutClient,
  arena: Arena,
  said: string | undefined,
): Promise<StoredStrategy> {
  const id = await findParent(client, arena.name, said);
  return id === undefined ? arena.champion : client.strategy(id);
}

/** A sweep lays its strategies over the champion, so the way from there to the parent goes first. */
export function overParent(
  { champion, strategySchema }: Arena,
  parent: Strategy,
  patch: StrategyPatch,
): StrategyPatch {
  const way = patchBetween(champion, parent);
  const { properties } = strategySchema as { properties?: { files?: { maxProperties?: number } } };
  const replacesFile =
    properties?.files?.maxProperties === 1 && Object.values(patch.files ?? {}).some((text) => text !== null);
  const params = { ...way.params, ...patch.params };
  if (patch.replaceFiles) return { ...patch, params };
  const changed = { ...patch.files, ...patch.blobs };
  const unchanged = <Value>(named: Record<string, Value> = {}) =>
    Object.fromEntries(Object.entries(named).filter(([name]) => !Object.hasOwn(changed, name)));
  return {
    params,
    files: { ...(!replacesFile && unchanged(way.files)), ...patch.files },
    ...((way.blobs ?? patch.blobs) && { blobs: { ...unchanged(way.blobs), ...patch.blobs } }),
  };
}

/** The grid is spelled out here, so that each name says only how it differs from the parent. */
export function sweepOverParent(
  arena: Arena,
  parent: StoredStrategy,
  request: Omit<NewSweep, 'cases'>,
): Omit<NewSweep, 'cases'> {
  if (parent.id === arena.champion.id) return request;
  const { strategies = [], grid = {}, gridFiles, gridBlobs, gridReplaceFiles, ...rest } = request;
  const size = gridSize(grid);
  if (size >= LIMITS.sweepStrategies)
    throw new UsageError(`A sweep may have ${LIMITS.sweepStrategies} strategies, and this has ${size + 1}.`);
  const patches = [
    ...strategies,
    ...gridCombinations(grid).map((params) => ({ params, ...gridPatchOf(request) })),
  ];
  return {
    ...rest,
    strategies: patches.map((patch) => ({
      name: describePatch(patch) || 'parent',
      ...overParent(arena, parent, patch),
    })),
  };
}
