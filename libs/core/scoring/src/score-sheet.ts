import { Artifact, ArtifactFile, Judged, type Metric, Scores, UNANSWERED } from '@heldout/contracts';
import { z } from 'zod';
import { FAILURE_STATUSES, type FailureStatus } from './domain';

const STATUSES = ['ok', ...FAILURE_STATUSES, 'infeasible', UNANSWERED] as const;

export interface SheetShape {
  cases: number;
  sides: number;
  /** How many times each case is run. Each repeat is a row of cells, and a case's rows lie together. */
  repeats?: number;
  metrics: readonly Metric[];
}

/** What a run tells about one cell, beyond its scores. */
const Note = z.object({
  uncapped: Scores.optional(),
  /** How each call that gave no answer ended, in order. */
  misses: z.array(z.string()).optional(),
  /** About how many of the trial's rows had been begun before the first of those calls. */
  turn: z.int().optional(),
  /** How a call for its case ended, in an earlier trial of the same contender. Only the gate writes this. */
  earlierMiss: z.string().optional(),
  /** The last cell of a batch that ended here, with no answer to the rest. */
  batchEnd: z.int().optional(),
  /** Its scores in an earlier trial. They fill the cell if it `isReused`, and otherwise it is run to check them. */
  kept: Scores.optional(),
  isReused: z.boolean().optional(),
  /** For a pairwise judge: what the strategy made, and how the judge's calls ended, until it has answered. */
  output: z.string().optional(),
  judgeMisses: z.array(z.string()).optional(),
  judged: Judged.omit({ row: true }).optional(),
  failure: z.string().optional(),
  trace: z.unknown().optional(),
  /** As a scorer makes them. Its worker sends their bytes ahead, and leaves `artifacts` in their place. */
  files: z.array(ArtifactFile).optional(),
  artifacts: z.array(Artifact).optional(),
});
export type Note = z.infer<typeof Note>;

const Encoded = z.object({
  cells: z.base64(),
  slices: z.array(z.string().nullable()),
  notes: z.array(z.tuple([z.int(), Note])),
});

/**
 * The scores of one shard, with a cell for each side of each case. The cells may live in
 * shared memory, so that the scores outlive a thread that a strategy hangs or crashes.
 */
export class ScoreSheet {
  slices: (string | null)[] = [];
  private readonly cells: DataView;
  private readonly cellBytes: number;

  constructor(
    readonly shape: SheetShape,
    buffer: ArrayBufferLike = new ArrayBuffer(ScoreSheet.bytesFor(shape)),
    readonly notes = new Map<number, Note>(),
  ) {
    this.cells = new DataView(buffer);
    this.cellBytes = 1 + 8 * shape.metrics.length;
  }

  /** A cell is a status byte, 0 while it is empty, and then a little-endian double for each metric. */
  static bytesFor({ cases, repeats = 1, sides, metrics }: SheetShape): number {
    return cases * repeats * sides * (1 + 8 * metrics.length);
  }

  /** Throws unless `text` is a sheet of this shape, full unless `partly`, with every score inside its bounds. */
  static decode(text: string, shape: SheetShape, { partly = false } = {}): ScoreSheet {
    const { cells, slices, notes } = Encoded.parse(JSON.parse(text));
    const bytes = new Uint8Array(Buffer.from(cells, 'base64'));
    if (bytes.length !== ScoreSheet.bytesFor(shape) || slices.length !== shape.cases) {
      throw new RangeError('The score sheet is not the size of its shard.');
    }
    const sheet = new ScoreSheet(shape, bytes.buffer, new Map(notes));
    sheet.slices = slices;
    for (let cell = 0; cell < sheet.size; cell++) {
      const sound = sheet.isFilled(cell)
        ? shape.metrics.every((metric, m) => isWithin(metric, sheet.score(cell, m)))
        : partly;
      if (!sound) throw new RangeError(`Cell ${cell} of the score sheet is empty or out of bounds.`);
    }
    return sheet;
  }

  /** For a sheet whose shard is no longer on record. Throws if `text` is no sheet. */
  static casesIn(text: string): number {
    return Encoded.parse(JSON.parse(text)).slices.length;
  }

  encode(): string {
    const cells = Buffer.from(this.cells.buffer).toString('base64');
    return JSON.stringify({ cells, slices: this.slices, notes: [...this.notes] });
  }

  get size(): number {
    return this.shape.cases * this.repeats * this.shape.sides;
  }

  get repeats(): number {
    return this.shape.repeats ?? 1;
  }

  /** A side's cells in one case, one for each repeat. */
  cellsOf(row: number, side: number): number[] {
    const { repeats, shape } = this;
    return Array.from({ length: repeats }, (_, repeat) => (row * repeats + repeat) * shape.sides + side);
  }

  /** The first empty cell, or `size` when the sheet is full. */
  firstEmpty(): number {
    let cell = 0;
    while (cell < this.size && this.isFilled(cell)) cell++;
    return cell;
  }

  status(cell: number): string {
    return STATUSES[this.cells.getUint8(cell * this.cellBytes) - 1]!;
  }

  score(cell: number, metric: number): number {
    return this.cells.getFloat64(cell * this.cellBytes + 1 + 8 * metric, true);
  }

  scores(cell: number): Scores {
    return Object.fromEntries(this.shape.metrics.map(({ name }, metric) => [name, this.score(cell, metric)]));
  }

  record(cell: number, scores: Scores, status: (typeof STATUSES)[number] = 'ok'): void {
    const start = cell * this.cellBytes;
    // Adding 0 turns -0, which JSON cannot carry, into 0.
    this.shape.metrics.forEach(({ name }, m) =>
      this.cells.setFloat64(start + 1 + 8 * m, scores[name]! + 0, true),
    );
    // The status goes last: a thread that is ended half-way leaves the cell empty.
    this.cells.setUint8(start, STATUSES.indexOf(status) + 1);
  }

  /** No case is dropped: a side that fails gets the worst score in every metric. */
  forfeit(cell: number, status: FailureStatus | typeof UNANSWERED): void {
    this.record(cell, worstOf(this.shape.metrics), status);
  }

  clear(cell: number): void {
    this.cells.setUint8(cell * this.cellBytes, 0);
  }

  /** Adds to a cell's note. A field that is given as undefined is taken out. */
  note(cell: number, fields: Note): void {
    const entries = Object.entries({ ...this.notes.get(cell), ...fields }).filter(
      ([, value]) => value !== undefined,
    );
    if (entries.length > 0) this.notes.set(cell, Object.fromEntries(entries));
    else this.notes.delete(cell);
  }

  isFilled(cell: number): boolean {
    const code = this.cells.getUint8(cell * this.cellBytes);
    return code > 0 && code <= STATUSES.length;
  }
}

export const worstOf = (metrics: readonly Metric[]): Scores =>
  Object.fromEntries(
    metrics.map(({ name, direction, min, max }) => [name, (direction === 'max' ? min : max) + 0]),
  );

export function isWithin({ min, max }: Metric, score: unknown): boolean {
  return typeof score === 'number' && score >= min && score <= max;
}
