import type { HeldoutClient } from '@heldout/client';
import type { NewSweep, SweepResult } from '@heldout/contracts';

export const FINALISTS = 5;
export const FIRST_ROUND_SHARE = 0.2;

export interface SearchOptions {
  seed: string;
  candidates: number;
  /** Practice cases for the finalists. Every candidate first meets a fifth as many. */
  cases: number;
}

/** A sweep's results, in the order of its strategies. */
export async function screen(client: HeldoutClient, arena: string, body: NewSweep): Promise<SweepResult[]> {
  const sweep = await client.waitForSweep((await client.startSweep(arena, body)).id);
  if (sweep.status !== 'done') throw new Error(`Sweep ${sweep.id} is ${sweep.status}. ${sweep.cause ?? ''}`);
  return sweep.results;
}
