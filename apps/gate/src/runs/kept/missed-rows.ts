import { LOST } from '@heldout/contracts';
import { missIn, type ScoreSheet } from '@heldout/scoring';

/** A case on which a call gave no answer. */
export interface MissedRow {
  /** Which of the shard's cases. */
  at: number;
  /** Otherwise it is the other side's, which shows how often the machinery failed meanwhile. */
  isOwn: boolean;
  kind: string;
}

/** Of the cases that the contender has been called for. The sheet need not be full. */
export function missedRowsIn(sheet: ScoreSheet, contender: number): MissedRow[] {
  const witness = contender === 0 ? 1 : 0;
  const missOf = (at: number, side: number) =>
    sheet
      .cellsOf(at, side)
      .map((cell) => missIn(sheet, cell))
      .find(Boolean);
  const missed: MissedRow[] = [];
  for (let at = 0; at < sheet.shape.cases; at++) {
    const own = missOf(at, contender);
    if (own) missed.push({ at, isOwn: true, kind: own });
    const wasCalled = own !== undefined || sheet.isFilled(sheet.cellsOf(at, contender)[0]!);
    const other = wasCalled && witness < sheet.shape.sides && missOf(at, witness);
    // A challenger can bring a worker down, so lost calls vouch for nothing.
    if (other && other !== LOST) missed.push({ at, isOwn: false, kind: other });
  }
  return missed;
}

/** On the first repeat of each case, since a doubt passes from one repeat to the next. */
export function markEarlier(sheet: ScoreSheet, contender: number, missed: MissedRow[]): void {
  for (const { at, isOwn, kind } of missed)
    for (let side = 0; side < sheet.shape.sides; side++)
      if (isOwn === (side === contender)) sheet.note(sheet.cellsOf(at, side)[0]!, { earlierMiss: kind });
}
