import { extname } from 'node:path';
import type { HeldoutClient } from '@heldout/client';
import type { StrategyPatch } from '@heldout/contracts';

interface Described {
  properties?: { files?: { maxProperties?: number; properties?: object } };
}

/** Where an arena takes one file, a script goes in under the name that the arena wants, whatever it is called here. */
export async function withCodeNamed(
  client: HeldoutClient,
  arena: string,
  patch: StrategyPatch,
): Promise<StrategyPatch> {
  const [only, ...others] = Object.entries(patch.files ?? {});
  const extension = extname(only?.[0] ?? '')
    .toLowerCase()
    .replace(/^\.m/, '.');
  if (only?.[1] == null || others.length > 0 || patch.replaceFiles || !['.js', '.ts'].includes(extension))
    return patch;

  const { files } = ((await client.arena(arena)).strategySchema as Described).properties ?? {};
  const names = files?.maxProperties === 1 ? Object.keys(files.properties ?? {}) : [];
  const name = names.includes(only[0]) ? undefined : names.find((wanted) => extname(wanted) === extension);
  return name ? { ...patch, files: { [name]: only[1] } } : patch;
}
