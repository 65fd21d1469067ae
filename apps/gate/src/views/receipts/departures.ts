import type { Undoing, VerdictBody } from '@heldout/contracts';
import type { Database } from '@heldout/store';

const VERDICTS_AT_ONCE = 50;

/** Why each of these receipts of an arena, which won a place on its frontier, has it no longer. */
export async function departuresOf(
  db: Database,
  arenaName: string,
  receiptIds: string[],
): Promise<Map<string, Undoing>> {
  const { frontierSeq } = await db.arena.findUniqueOrThrow({
    where: { name: arenaName },
    select: { frontierSeq: true },
  });
  const placings = await db.placing.findMany({ where: { receiptId: { in: receiptIds } } });
  const departures = new Map<string, Undoing>(
    placings
      .filter(({ seq, isMember }) => isMember && seq <= frontierSeq)
      .map(({ receiptId }) => [receiptId, { cause: 'terms' }]),
  );

  const displaced = new Set(placings.filter(({ isMember }) => !isMember));
  let after = Math.min(...[...displaced].map(({ seq }) => seq));
  while (displaced.size > 0) {
    const verdicts = await displacingVerdicts(db, arenaName, after);
    if (verdicts.length === 0) break;
    for (const { seq, hash, at, body, receipt } of verdicts) {
      const { displaced: strategies = [] } = JSON.parse(body) as VerdictBody;
      for (const placing of displaced) {
        if (placing.seq >= seq || !strategies.includes(placing.strategyId)) continue;
        const name = receipt?.proposal?.name ?? null;
        departures.set(placing.receiptId, { cause: 'displacement', at, receiptId: hash, name });
        displaced.delete(placing);
      }
      after = seq;
    }
  }
  return departures;
}

function displacingVerdicts(db: Database, arenaName: string, after: number) {
  return db.entry.findMany({
    where: { arenaName, seq: { gt: after }, kind: 'verdict', body: { contains: '"displaced":["' } },
    orderBy: { seq: 'asc' },
    take: VERDICTS_AT_ONCE,
    include: { receipt: { select: { proposal: { select: { name: true } } } } },
  });
}
