import type { RegistrationBody } from '@heldout/contracts';
import { refereeFor } from '@heldout/decision';
import type { Transaction } from '@heldout/store';
import { tallyOf } from './trial-rows';

/** A trial that stops early meets too few faults to tell by itself. */
const LATEST_TRIALS = 6;

/** How often a full run might go through its rows, by the faults in the arena's latest trials. Each recount is one more pass. */
export async function mostPassesIn(
  db: Transaction,
  arenaName: string,
  { rule }: RegistrationBody,
): Promise<number> {
  const latest = await db.run.findMany({
    where: { arenaName, kind: 'trial', countedCases: { gt: 0 } },
    orderBy: { number: 'desc' },
    take: LATEST_TRIALS,
    select: { tally: true, countedCases: true, maxCases: true, repeats: true },
  });
  return refereeFor(rule).mostPasses(
    latest.map((trial) => ({
      count: tallyOf(trial),
      rows: Math.min(trial.countedCases, trial.maxCases) * trial.repeats,
    })),
  );
}
