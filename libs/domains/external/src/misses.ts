import { LOST } from '@heldout/contracts';
import type { ScoreSheet } from '@heldout/scoring';

/** What a strategy can plainly cause. An outage is waited out, however often it comes. */
export const isBlamable = (kind: string): kind is 'crashed' | 'timeout' =>
  kind === 'crashed' || kind === 'timeout';

/** The calls for each cell that reached the evaluator and gave no score. One that ran a strategy may have hidden an answer. */
export class Misses {
  private readonly turns = new Map<number, number>();
  private readonly field: 'misses' | 'judgeMisses';

  constructor(
    private readonly sheet: ScoreSheet,
    private readonly draws: boolean,
  ) {
    this.field = draws ? 'misses' : 'judgeMisses';
  }

  turnOf(cell: number): number | undefined {
    return this.sheet.notes.get(cell)?.turn ?? this.turns.get(cell);
  }

  noteTurn(cell: number, turn: number): void {
    this.turns.set(cell, turn);
  }

  blamable(cell: number): number {
    return this.of(cell).filter(isBlamable).length;
  }

  /** It may be what ended a batch, so it is called alone. */
  isSuspect(cell: number): boolean {
    return this.of(cell).some((kind) => kind !== 'outage');
  }

  /** A batch that is drawn again must cost a case each time, so its miss goes to one that has none yet. */
  firstWithout(batch: number[]): number {
    return batch.find((cell) => this.of(cell).length === 0) ?? batch[0]!;
  }

  add(cell: number, kind: string): void {
    this.set(cell, [...this.of(cell), kind]);
  }

  /** Any call of a batch may have ended it. The first that has no answer bears the miss, until another is shown to. */
  addForBatch(cell: number, kind: string, batchEnd: number): void {
    this.add(cell, kind);
    if (this.draws) this.sheet.note(cell, { batchEnd });
  }

  /** This cell crashes whenever it is called, so it is what ended the batches that it was in. */
  clearBatchesWith(culprit: number): void {
    if (!this.draws) return;
    for (let cell = culprit; cell >= 0; cell -= this.sheet.shape.sides) {
      if ((this.sheet.notes.get(cell)?.batchEnd ?? -1) < culprit) continue;
      const misses = this.of(cell);
      this.set(cell, misses.toSpliced(misses.findIndex(isBlamable), 1));
      this.sheet.note(cell, { batchEnd: undefined });
    }
  }

  /** An evaluator that is gone after a crash took every call in flight with it, as a dead worker does. */
  noteEvaluatorGone(cell: number): void {
    if (this.of(cell).at(-1) !== 'crashed') return;
    this.set(cell, this.of(cell).with(-1, LOST));
    this.sheet.note(cell, { batchEnd: undefined });
  }

  /** The sheet as it stands if the next call is never heard of again. */
  encodeAsIfLost(cell: number): string {
    const before = this.of(cell);
    this.add(cell, LOST);
    const encoded = this.sheet.encode();
    this.set(cell, before);
    return encoded;
  }

  private of(cell: number): string[] {
    return this.sheet.notes.get(cell)?.[this.field] ?? [];
  }

  private set(cell: number, misses: string[]): void {
    const hasAny = misses.length > 0;
    const turn = this.draws && { turn: hasAny ? this.turnOf(cell) : undefined };
    this.sheet.note(cell, { [this.field]: hasAny ? misses : undefined, ...turn });
  }
}
