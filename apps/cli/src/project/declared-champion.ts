import { resolve } from 'node:path';
import { readChanges, sendAhead } from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { JsonObject, type NewArena } from '@heldout/contracts';
import { validate } from '@heldout/gate/checks';
import { z } from 'zod';

const FromFolder = z.object({
  champion: z.strictObject({ dir: z.string().min(1), params: JsonObject.nullish() }),
});

/** A config file may give its first champion's files as `dir`, a folder, which the API knows nothing of. */
export function withoutChampionDir(
  declared: JsonObject,
  folder: string,
): { arena: JsonObject; championDir?: string } {
  if (JsonObject.safeParse(declared['champion']).data?.['dir'] === undefined) return { arena: declared };
  const { dir, params } = validate(FromFolder, declared).champion;
  return { arena: { ...declared, champion: { params } }, championDir: resolve(folder, dir) };
}

/** The folder is read only as its arena is made, so it may be large, and may be gone afterwards. */
export async function withChampionFiles(
  client: HeldoutClient,
  arena: NewArena,
  championDir: string | undefined,
): Promise<NewArena> {
  if (championDir === undefined) return arena;
  const changes = await readChanges({ dir: championDir }, 'champion.dir');
  await sendAhead(client, undefined, changes);
  return { ...arena, champion: { ...changes.patch, params: arena.champion?.params } };
}
