import { runThrough } from '@heldout/cli-kit';
import type { HeldoutClient } from '@heldout/client';
import { type Arena, type Evidence, isPairwise } from '@heldout/contracts';
import { sameJson } from '@heldout/ledger';

const CASES_TO_TRY = 15;

export interface Repeatability {
  /** It gave the champion the same scores each time, and under another seed. */
  qualifies: boolean;
  /** Its workers say `repeatable: true`. */
  isDeclared: boolean;
}

/** Null where no score could be kept anyway. A pilot's two runs share their seeds, so other seeds take a small one more. */
export async function repeatabilityOf(
  client: HeldoutClient,
  arena: Arena,
  pilot: Evidence,
): Promise<Repeatability | null> {
  if (!arena.caseSets.cases || isPairwise(arena.config)) return null;
  const isDeclared = arena.repeatable ?? false;
  const cases = Math.min(CASES_TO_TRY, pilot.length);
  if (!pilot.every(({ sides }) => sameJson(sides['champion']!.metrics, sides['challenger']!.metrics)))
    return { qualifies: false, isDeclared };
  // Under a cap on calls, advice is not worth what a trial may need.
  if (arena.budget.evaluationsLeft !== null) return null;
  const { scored } = await runThrough(client, arena.name, { pilot: true, cases, repeats: 2 });
  return {
    qualifies: scored.every(({ sides }) => Object.values(sides).every(({ varies }) => !varies)),
    isDeclared,
  };
}

export function adviceOn(found: Repeatability | null): string[] {
  if (!found) return [];
  if (found.qualifies)
    return [
      found.isDeclared
        ? "The champion's scores are kept. On cases that it has met before, a trial that ends in a no takes about half of these calls."
        : 'The grader gave the same scores each time, whatever the seed. Give the evaluator "repeatable: true". Once the champion has met the cases, a trial that ends in a no then takes about half of these calls.',
    ];
  return found.isDeclared
    ? [
        'The evaluator says "repeatable: true", but its scores varied between runs. Little will be saved, so remove that.',
      ]
    : [];
}
