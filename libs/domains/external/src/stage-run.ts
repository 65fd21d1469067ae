import type { Answer, Answers, Line, Setback } from '@heldout/scoring';
import type { Caller, Unscored } from './caller';
import type { Cells } from './cells';
import { isBlamable, Misses } from './misses';
import type { Stage } from './stages/stage';

/** How many crashes or time-outs show that a side cannot do a case. Another side's make a tie, so it gets more. */
const TRIES = { contender: 3, other: 5 };

/**
 * Makes one stage's calls. An answer is final. In a trial, a call that gives none is made again and noted, and
 * the rule decides whether the rerun counts. Practice is there to show failures, so it scores a crash at once.
 */
export class StageRun {
  private readonly misses: Misses;
  private readonly isTrial: boolean;
  /** For each side whose last batch crashed: a smaller size, by which to find the cause. */
  private readonly batchSizes = new Map<number, number>();

  constructor(
    private readonly stage: Stage,
    private readonly cells: Cells,
    private readonly caller: Caller,
    private readonly line: Line,
  ) {
    this.misses = new Misses(cells.sheet, stage.draws);
    this.isTrial = cells.job.split === 'trial';
  }

  /** The first cell that awaits this stage, and as many more of its side as go into one call. */
  nextBatch(from: number): number[] {
    const { sheet, sides } = this.cells;
    const awaits = (cell: number) => !sheet.isFilled(cell) && this.stage.awaits(cell);
    let first = from;
    while (first < sheet.size && !awaits(first)) first++;
    if (first === sheet.size) return [];

    const size = this.misses.isSuspect(first)
      ? 1
      : Math.min(this.batchSizes.get(first % sides) ?? this.line.batch, this.caller.room);
    const batch = [first];
    for (let cell = first + sides; cell < sheet.size && batch.length < size; cell += sides)
      if (awaits(cell) && !this.misses.isSuspect(cell)) batch.push(cell);
    return batch;
  }

  async call(batch: number[]): Promise<Setback | undefined> {
    const { stage, cells, caller, line, misses } = this;
    const first = batch[0]!;
    const isLastTry =
      this.isTrial && misses.blamable(first) + 1 >= TRIES[cells.contends(first) ? 'contender' : 'other'];
    // The probe comes first, so that the crash which counts is one after the evaluator was seen to be up.
    const hindrance = (isLastTry ? await stage.probe() : undefined) ?? (await line.clear());
    if (hindrance) return hindrance;
    if (this.isTrial) await this.begin(batch);

    const answers = await this.withOneOutage(await caller.call(batch.map((cell) => stage.askedFor(cell))));
    const setbacks: Setback[] = [];
    for (const [at, answer] of answers.entries()) {
      const cell = batch[at]!;
      if (answer?.kind === 'scored' || answer?.kind === 'failed')
        setbacks.push(...this.takeReply(cell, answer));
      else if (answer?.isOfBatch && isBlamable(answer.kind)) this.split(batch.slice(at), answer);
      else if (answer?.isOfBatch)
        setbacks.push(...(await this.takeMiss(misses.firstWithout(batch.slice(at)), answer, false)));
      else if (answer) setbacks.push(...(await this.takeMiss(cell, answer, isLastTry)));
    }
    return setbacks.find(({ fault }) => fault?.final) ?? setbacks[0];
  }

  private async begin(batch: number[]): Promise<void> {
    const { stage, cells, caller, line, misses } = this;
    if (stage.draws) await this.takeTurns(batch.filter((cell) => misses.turnOf(cell) === undefined));
    if (stage.draws && cells.contends(batch[0]!))
      await line.save(misses.encodeAsIfLost(misses.firstWithout(batch)));
    else if (caller.hasCalled) await line.save(cells.sheet.encode());
  }

  /** The rule finds outages by when the first calls began, which holds however the cases were cut into shards. */
  private async takeTurns(fresh: number[]): Promise<void> {
    if (fresh.length === 0) return;
    const { cells, line, misses } = this;
    // A row takes as many turns whether or not its other sides' scores were kept.
    const turnsOf = (cell: number) => 1 + (cells.contends(cell) ? cells.reusedInRow(cell) : 0);
    let turn = await line.takeTurns(fresh.reduce((sum, cell) => sum + turnsOf(cell), 0));
    for (const cell of fresh) {
      misses.noteTurn(cell, Math.floor(turn / cells.sides));
      turn += turnsOf(cell);
    }
  }

  /** A batch that meets an outage asks to retry all its remaining cases. If the champion meets it too, that is one fault. */
  private async withOneOutage(answers: Answers): Promise<Answers> {
    const start = answers.findLastIndex((answer) => answer?.kind !== 'outage') + 1;
    if (!this.isTrial || answers.length - start < 2) return answers;
    return (await this.stage.probe())?.fault ? answers.slice(0, start + 1) : answers;
  }

  /** A reply that does not fit the metrics is the evaluator's fault, and ends the run. */
  private takeReply(cell: number, answer: Answer): Setback[] {
    const { cells, misses } = this;
    if (answer.kind !== 'scored') {
      cells.enter(cell, { status: 'failed', failure: answer.why || answer.summary }, answer);
      if (answer.isCrash) this.blame(cell);
      return [];
    }
    const misfit = this.stage.take(cell, answer);
    if (misfit === undefined) return [];
    // Failing a hidden trial would tell its proposer, at no cost, how it did on a case.
    if (cells.contends(cell) && cells.job.secret) {
      cells.sheet.forfeit(cell, 'invalid-score');
      return [];
    }
    misses.add(cell, 'invalid-score');
    return [this.caller.fault(misfit, true)];
  }

  private async takeMiss(cell: number, answer: Unscored, isLastTry: boolean): Promise<Setback[]> {
    const { kind, why, summary } = answer;
    if (!isBlamable(kind)) {
      if (kind === 'unreached') this.misses.noteEvaluatorGone(cell);
      else if (this.isTrial) this.misses.add(cell, 'outage');
      return [this.caller.setbackBy(answer)];
    }
    if (this.isTrial && !isLastTry) {
      this.misses.add(cell, kind);
      return [];
    }
    const outage = this.isTrial ? undefined : await this.stage.probe();
    if (outage) return [outage];
    this.cells.enterSilence(cell, kind, why || summary, answer);
    this.blame(cell);
    return [];
  }

  private split(unanswered: number[], { kind }: Unscored): void {
    const first = unanswered[0]!;
    this.misses.addForBatch(first, kind, unanswered.at(-1)!);
    this.batchSizes.set(first % this.cells.sides, Math.floor(unanswered.length / 2));
  }

  private blame(culprit: number): void {
    this.misses.clearBatchesWith(culprit);
    this.batchSizes.delete(culprit % this.cells.sides);
  }
}
