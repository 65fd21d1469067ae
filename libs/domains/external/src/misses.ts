import { LOST } from '@heldout/contracts';
import type { Line, ScoreSheet } from '@heldout/scoring';

/** What a strategy can plainly cause. An outage is waited out, however often it comes. */
const BLAMABLE = ['crashed', 'timeout'];

/** The calls for a trial's cell that reached the evaluator and gave no score. Each may have hidden an answer. */
export class Misses {
  private turn: number | undefined;

  constructor(
    private readonly sheet: ScoreSheet,
    private readonly cell: number,
  ) {
    this.turn = sheet.notes.get(cell)?.turn;
  }

  /** The rule finds outages by when the first calls began, which holds however the cases were cut into shards. */
  async noteTurn(line: Line): Promise<void> {
    this.turn ??= Math.floor((await line.takeTurn()) / this.sheet.shape.sides);
  }

  get blamable(): number {
    return this.all.filter((kind) => BLAMABLE.includes(kind)).length;
  }

  add(kind: string): void {
    this.all = [...this.all, kind];
  }

  /** An evaluator that is gone after a crash took every call in flight with it, as a dead worker does. */
  noteEvaluatorGone(): void {
    if (this.all.at(-1) === 'crashed') this.all = this.all.with(-1, LOST);
  }

  /** The sheet as it stands if the next call is never heard of again. */
  encodeAsIfLost(): string {
    const before = this.all;
    this.add(LOST);
    const encoded = this.sheet.encode();
    this.all = before;
    return encoded;
  }

  private get all(): string[] {
    return this.sheet.notes.get(this.cell)?.misses ?? [];
  }

  private set all(misses: string[]) {
    if (misses.length > 0) this.sheet.notes.set(this.cell, { misses, turn: this.turn });
    else this.sheet.notes.delete(this.cell);
  }
}
