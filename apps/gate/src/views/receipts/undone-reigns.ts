export interface ReignRow {
  seq: number;
  strategyId: string;
  fallbackSeq: number | null;
  isRollback: boolean;
}

/** The promotions that a champion rests on, the latest first. */
interface Line {
  seq: number;
  below: Line | undefined;
}

/**
 * For each reign whose promotion no longer stands, the `seq` of the rollback that undid it. A rollback may skip several
 * promotions, and a later one may bring them back. `reigns` are the oldest first.
 */
export function undoneReigns(reigns: ReignRow[]): Map<number, number> {
  const undone = new Map<number, number>();
  // A rollback takes up the strategy and the fallback of the reign that it returns to.
  const lines = new Map<string, Line | undefined>();
  let line: Line | undefined;
  for (const { seq, strategyId, fallbackSeq, isRollback } of reigns) {
    const key = `${strategyId} ${String(fallbackSeq)}`;
    if (isRollback) {
      for (let left = line; left; left = left.below) undone.set(left.seq, seq);
      line = lines.get(key);
      for (let kept = line; kept; kept = kept.below) undone.delete(kept.seq);
    } else line = { seq, below: line };
    lines.set(key, line);
  }
  return undone;
}
