import type { Arena, NewSweep } from '@heldout/contracts';
import { keepsFrontier } from '../frontier/use-frontier';
import { type Draft, freshDraft, patchOf } from './draft';

/** A sweep is laid over the champion of its moment, so `arena` must be fresh. */
export function practiceSides(draft: Draft, arena: Arena): NewSweep['strategies'] {
  const { champion } = arena;
  const parent = { name: 'parent', ...patchOf(freshDraft(arena, draft.parent), arena, champion) };
  const challenger = { name: 'challenger', ...patchOf(draft, arena, champion) };
  if (keepsFrontier(arena)) return [parent, challenger];
  return [{ name: 'champion' }, ...(draft.parent.id === champion.id ? [] : [parent]), challenger];
}
