import type { EntryBody, PromotionBody, Undoing } from '@heldout/contracts';
import type { Database } from '@heldout/store';
import { type ReignRow, undoneReigns } from './undone-reigns';

/** The promotions of an arena that were rolled back, by receipt. */
export async function rollbacksIn(db: Database, arenaName: string): Promise<Map<string, Undoing>> {
  const reigns = await db.$queryRaw<(ReignRow & { hash: string; at: string; body: string | null })[]>`
    SELECT seq, strategy_id AS "strategyId", fallback_seq AS "fallbackSeq", kind = 'rollback' AS "isRollback", hash, at,
           CASE WHEN kind IN ('rollback', 'promotion') THEN body END AS body
      FROM reigns JOIN entries USING (arena, seq) WHERE arena = ${arenaName} ORDER BY seq`;
  const bySeq = new Map(reigns.map((reign) => [reign.seq, reign]));
  return new Map(
    [...undoneReigns(reigns)].map(([wonAt, undoneAt]) => {
      const won = bySeq.get(wonAt)!;
      const { at, body } = bySeq.get(undoneAt)!;
      const { by, reason } = JSON.parse(body!) as EntryBody<'rollback'>;
      const receiptId = won.body === null ? won.hash : (JSON.parse(won.body) as PromotionBody).receipt;
      return [receiptId, { cause: 'rollback', at, by: by.name, reason }];
    }),
  );
}
