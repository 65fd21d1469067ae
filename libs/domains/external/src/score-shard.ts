import type { JsonObject, ShardJob } from '@heldout/contracts';
import {
  type Answer,
  type CaseOutcome,
  enter,
  type EvaluatedShard,
  type Line,
  ScoreSheet,
  type Setback,
  statusWithoutAnswer,
} from '@heldout/scoring';
import { Caller, type Unscored } from './caller';
import type { ExternalConfig } from './config';
import { metricsOf, sliceOf } from './measures';
import { Misses } from './misses';
import { noteOn, wantsArtifacts } from './note';
import { outcomeOf } from './outcome';

/** How many crashes or time-outs show that a side cannot do a case. Another side's make a tie, so it gets more. */
const TRIES = { contender: 3, other: 5 };

/** A shard of one case may hold hundreds of strategies. A larger one was sized to take ten seconds at most. */
const TURN_MS = { oneCase: 1000, sizedByTime: 15_000 };

/**
 * Fills a sheet from an evaluator. An answer is final. In a trial, a call that gives none is made again and noted, and
 * the rule decides whether the rerun counts. Practice is there to show failures, so it scores a crash at once.
 */
export class ShardEvaluation {
  private readonly config: ExternalConfig;
  private readonly sheet: ScoreSheet;
  private readonly caller: Caller;
  private readonly isTrial: boolean;

  constructor(
    private readonly job: ShardJob,
    private readonly line: Line,
  ) {
    this.config = job.config as ExternalConfig;
    this.caller = new Caller(job, line);
    this.isTrial = job.split === 'trial';
    const shape = { cases: job.seeds.length, sides: job.strategies.length, metrics: metricsOf(this.config) };
    this.sheet = job.partial
      ? ScoreSheet.decode(job.partial, shape, { partly: true })
      : new ScoreSheet(shape);
    this.sheet.slices = job.seeds.map((seed, row) =>
      sliceOf({ index: job.firstCase + row, seed, row: this.caseAt(row) }, this.config),
    );
  }

  async run(): Promise<EvaluatedShard> {
    const { job, sheet, caller, isTrial } = this;
    const firstCell = sheet.firstEmpty();
    // After an outage, a call that fails would be blamed on its strategy if the outage ended before its probe.
    let setback = job.followsFault && !isTrial ? await caller.probe() : undefined;
    for (
      let cell = firstCell;
      !setback && cell < sheet.size && caller.mayBeginCell && !this.isTurnOver;
      cell = sheet.firstEmpty()
    )
      setback = await (isTrial ? this.tryInTrial(cell) : this.tryInPractice(cell));
    return { ...setback, sheet, calls: caller.calls, advanced: sheet.firstEmpty() > firstCell };
  }

  private async tryInTrial(cell: number): Promise<Setback | undefined> {
    const { job, sheet, caller, line } = this;
    const misses = new Misses(sheet, cell);
    const contends = cell % job.strategies.length === job.contender;
    const isLastTry = misses.blamable + 1 >= TRIES[contends ? 'contender' : 'other'];
    // The probe comes first, so that the crash which counts is one after the evaluator was seen to be up.
    const hindrance = (isLastTry ? await caller.probe() : undefined) ?? (await line.clear());
    if (hindrance) return hindrance;
    await misses.noteTurn(line);
    if (contends || caller.calls > 0) await line.save(contends ? misses.encodeAsIfLost() : sheet.encode());

    const answer = await this.ask(cell);
    switch (answer.kind) {
      case 'scored':
      case 'failed': {
        const misfit = this.takeReply(cell, answer);
        if (!misfit) return undefined;
        // Failing a hidden trial would tell its proposer, at no cost, how it did on a case.
        if (contends && job.secret) {
          sheet.forfeit(cell, 'invalid-score');
          return undefined;
        }
        misses.add('invalid-score');
        return misfit;
      }
      case 'crashed':
      case 'timeout':
        if (isLastTry) this.takeSilence(cell, answer, answer.kind);
        else misses.add(answer.kind);
        return undefined;
      case 'unreached':
        misses.noteEvaluatorGone();
        return caller.setbackBy(answer);
      default:
        misses.add('outage');
        return caller.setbackBy(answer);
    }
  }

  /** A sweep's job gives its slot back now and then, so that a trial, or another token's sweep, gets a turn. */
  private get isTurnOver(): boolean {
    const limitMs = this.job.seeds.length === 1 ? TURN_MS.oneCase : TURN_MS.sizedByTime;
    return !this.isTrial && this.caller.calls > 0 && this.line.elapsedMs() > limitMs;
  }

  private async tryInPractice(cell: number): Promise<Setback | undefined> {
    const hindrance = await this.line.clear();
    if (hindrance) return hindrance;
    const answer = await this.ask(cell);
    if (answer.kind === 'scored' || answer.kind === 'failed') return this.takeReply(cell, answer);
    if (answer.kind !== 'crashed' && answer.kind !== 'timeout') return this.caller.setbackBy(answer);
    const outage = await this.caller.probe();
    if (!outage) this.takeSilence(cell, answer, answer.kind);
    return outage;
  }

  private ask(cell: number): Promise<Answer> {
    const { strategies, seeds, rows } = this.job;
    const row = this.rowOf(cell);
    const strategy = strategies[cell % strategies.length]!;
    return this.caller.call(strategy, rows?.[row], seeds[row]!, wantsArtifacts(this.job, cell));
  }

  /** A reply that does not fit the metrics is the evaluator's fault, and ends the run. */
  private takeReply(cell: number, answer: Answer): Setback | undefined {
    const outcome =
      answer.kind === 'scored'
        ? outcomeOf(answer, this.config.metrics)
        : ({ status: 'failed', failure: answer.why || answer.summary } as const);
    if ('misfit' in outcome) return this.caller.fault(outcome.misfit, true);
    enter(this.sheet, this.job, cell, outcome);
    this.note(cell, outcome, answer);
    return undefined;
  }

  private takeSilence(cell: number, answer: Unscored, status: 'crashed' | 'timeout'): void {
    this.sheet.forfeit(cell, statusWithoutAnswer(this.job, cell, status));
    this.note(cell, { status, failure: answer.why || answer.summary }, answer);
  }

  private note(cell: number, outcome: CaseOutcome, answer: Answer): void {
    const { notes } = this.sheet;
    const note = noteOn(this.job, cell, outcome, answer, this.caseAt(this.rowOf(cell)));
    const uncapped = outcome.status === 'ok' && outcome.uncapped;
    if (note || uncapped) notes.set(cell, { ...notes.get(cell), ...note, ...(uncapped && { uncapped }) });
  }

  private rowOf(cell: number): number {
    return Math.floor(cell / this.job.strategies.length);
  }

  private caseAt(row: number): JsonObject | undefined {
    const json = this.job.rows?.[row];
    return json === undefined ? undefined : (JSON.parse(json) as JsonObject);
  }
}
