import { type DomainRegistry, ScoreSheet } from '@heldout/scoring';
import type { Database, RunRow } from '@heldout/store';
import { found } from '../../base/not-found';
import { type PlacedSheet, sheetShape } from '../../runs/state/run';

/** The sheets that hold a sweep's cases from `from` up to `to`, one at a time. */
export async function* sheetsOf(
  db: Database,
  domains: DomainRegistry,
  sweep: RunRow,
  from: number,
  to: number,
): AsyncIterable<PlacedSheet> {
  for (let next = from; next < to;) {
    const result = await db.shardResult.findFirst({
      where: { runId: sweep.id, firstCase: { lte: next } },
      orderBy: { firstCase: 'desc' },
    });
    const { firstCase, cases, sheet } = found(result, 'sweep', sweep.id, 'It has just expired.');
    yield { firstCase, sheet: ScoreSheet.decode(sheet, sheetShape(domains, sweep, cases)) };
    next = firstCase + cases;
  }
}
