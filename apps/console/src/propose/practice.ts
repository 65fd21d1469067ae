import { type Arena, LIMITS, type NewSweep, repeatsIn } from '@heldout/contracts';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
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

/** Of all in a draft that bears on its scores. */
export const fingerprintOf = ({ parent, knobs, others, files }: Draft): string =>
  bytesToHex(sha256(utf8ToBytes(JSON.stringify([parent.id, knobs, others, files]))));

/** The gate keeps the logs and outputs of only so many runs in a sweep. */
export function mostTracedCases(draft: Draft, arena: Arena): number {
  const sides = keepsFrontier(arena) || draft.parent.id === arena.champion.id ? 2 : 3;
  return Math.floor(LIMITS.tracedSweepEvaluations / (sides * repeatsIn(arena.config)));
}
