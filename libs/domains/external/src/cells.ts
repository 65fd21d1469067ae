import type { EvaluatorCall, JsonObject, ShardJob, Strategy } from '@heldout/contracts';
import {
  type Answer,
  type CaseOutcome,
  enter,
  ScoreSheet,
  seedOfRepeat,
  statusWithoutAnswer,
} from '@heldout/scoring';
import type { ExternalConfig } from './config';
import { metricsOf, sliceOf } from './measures';
import { noteOn } from './note';

/** A job's score sheet, and what each of its cells stands for. */
export class Cells {
  readonly sheet: ScoreSheet;
  readonly sides: number;

  constructor(readonly job: ShardJob) {
    const config = job.config as ExternalConfig;
    this.sides = job.strategies.length;
    const shape = {
      cases: job.seeds.length,
      sides: this.sides,
      repeats: job.repeats,
      metrics: metricsOf(config),
    };
    this.sheet = job.partial
      ? ScoreSheet.decode(job.partial, shape, { partly: true })
      : new ScoreSheet(shape);
    this.sheet.slices = job.seeds.map((seed, at) =>
      sliceOf({ index: job.firstCase + at, seed, row: this.caseAt(at) }, config),
    );
  }

  contends(cell: number): boolean {
    return cell % this.sides === this.job.contender;
  }

  /** The first side's cell in the same row. */
  firstInRow(cell: number): number {
    return cell - (cell % this.sides);
  }

  reusedInRow(cell: number): number {
    const first = this.firstInRow(cell);
    let reused = 0;
    for (let other = first; other < first + this.sides; other++)
      if (this.sheet.notes.get(other)?.isReused) reused++;
    return reused;
  }

  /** Which of the shard's cases it is in, and which repeat of that. */
  positionOf(cell: number): { at: number; repeat: number } {
    const row = Math.floor(cell / this.sides);
    return { at: Math.floor(row / this.sheet.repeats), repeat: row % this.sheet.repeats };
  }

  callFor(cell: number): EvaluatorCall {
    const { strategies, rows, seeds } = this.job;
    const { at, repeat } = this.positionOf(cell);
    return this.callOf(strategies[cell % this.sides]!, rows?.[at], seedOfRepeat(seeds[at]!, repeat));
  }

  /** The champion, on another case. */
  get probeCall(): EvaluatorCall {
    const { strategy, row, seed } = this.job.probe!;
    return this.callOf(strategy, row, seed);
  }

  enter(cell: number, outcome: CaseOutcome, answer: Answer): void {
    enter(this.sheet, this.job, cell, outcome);
    this.note(cell, outcome, answer);
  }

  enterSilence(cell: number, status: 'crashed' | 'timeout', failure: string, answer: Answer): void {
    this.sheet.forfeit(cell, statusWithoutAnswer(this.job, cell, status));
    this.note(cell, { status, failure }, answer);
  }

  note(cell: number, outcome: CaseOutcome, answer: Answer): void {
    const note = noteOn(this.job, cell, outcome, answer, () => this.caseAt(this.positionOf(cell).at));
    const uncapped = outcome.status === 'ok' && outcome.uncapped;
    if (note || uncapped) this.sheet.note(cell, { ...note, ...(uncapped && { uncapped }) });
  }

  private callOf(strategy: Strategy, caseJson = 'null', seed: string): EvaluatorCall {
    // A run has a scope of its own, as has a recount, so that no process remembers its answers.
    const { runId, recount } = this.job;
    const scope = recount ? `${runId} recount ${recount}` : runId;
    // 32 bits suit every language's generator.
    return { strategy, caseJson, seed: parseInt(seed.slice(0, 8), 16), scope };
  }

  private caseAt(at: number): JsonObject | undefined {
    const json = this.job.rows?.[at];
    return json === undefined ? undefined : (JSON.parse(json) as JsonObject);
  }
}
