import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { EvaluatorAnswer, EvaluatorCall } from '@heldout/contracts';
import { codeOf } from '@heldout/platform';
import type { Answer, CommandSpec, Evaluator } from '../evaluator';
import { answerOf, closedAnswer, fault, requestOf } from '../protocol';
import { CommandProcess, type Outcome, type Request } from './command-process';
import { IdlePool } from './idle-pool';
import { InputPipe } from './input-pipe';
import { type Launch, prepareLaunch } from './launch';
import { ReadingHabit } from './reading-habit';
import { canWriteNames, createScratch, removeScratch } from './scratch';
import { Watchdog } from './watchdog';

const IDLE_MS = 30_000;
const SHORTAGES = ['EAGAIN', 'EMFILE', 'ENFILE', 'ENOMEM'];

export class CommandEvaluator implements Evaluator {
  private readonly launch: Launch;
  private readonly habit: ReadingHabit;
  private readonly idle: IdlePool<CommandProcess>;
  private readonly watchdog = new Watchdog();
  private readonly processes = new Set<CommandProcess>();
  private readonly inFlight = new Set<Promise<EvaluatorAnswer>>();
  private closed = false;

  constructor(readonly spec: CommandSpec) {
    this.launch = prepareLaunch(spec);
    this.habit = new ReadingHabit(spec.timeoutMs);
    // Every slot may alternate between a champion and a challenger.
    this.idle = new IdlePool(2 * spec.concurrency, IDLE_MS);
  }

  call(call: EvaluatorCall, wantsArtifacts = false): Promise<Answer> {
    if (this.closed) return Promise.resolve(closedAnswer());
    const answer = this.evaluate(call, wantsArtifacts)
      .catch((error: unknown) =>
        fault('outage', `its scratch folder could not be set up (${causeOf(error)})`),
      )
      .finally(() => this.inFlight.delete(answer));
    this.inFlight.add(answer);
    return answer;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...[...this.processes].map((running) => running.end()), ...this.inFlight]);
    await this.watchdog.close();
  }

  private async evaluate(call: EvaluatorCall, wantsArtifacts: boolean): Promise<Answer> {
    const { params, files } = call.strategy;
    if (!canWriteNames(Object.keys(files)))
      return fault('failed', 'the strategy has a file whose name is not a plain path inside its folder');
    const key = hash('sha256', JSON.stringify([call.scope, params, files]));
    const request = { line: requestOf(call), wantsArtifacts };

    const reused = await this.takeReady(key);
    if (reused) {
      const outcome = await this.ask(reused, key, request, true);
      if (outcome.output.reply || !this.missedRequest(reused)) return this.answerTo(reused, outcome);
    }

    const scratch = await createScratch(files);
    let input: InputPipe | undefined;
    let fresh: CommandProcess | undefined;
    try {
      input = await InputPipe.create(join(scratch.root, 'stdin'));
      if (this.closed) return closedAnswer();
      fresh = this.track(new CommandProcess(this.launch, scratch, input, this.watchdog));
    } catch (error) {
      if (!input) throw error;
      return notStarted(error);
    } finally {
      if (!fresh) {
        input?.destroy();
        await removeScratch(scratch.root);
      }
    }
    return this.answerTo(fresh, await this.ask(fresh, key, request, false));
  }

  private track(running: CommandProcess): CommandProcess {
    this.processes.add(running);
    void running.gone.then(() => {
      this.processes.delete(running);
      this.idle.remove(running);
      if (running.repliedTwice) this.habit.allowsReuse = false;
    });
    return running;
  }

  private async takeReady(key: string): Promise<CommandProcess | undefined> {
    const candidate = this.idle.take(key);
    if (!candidate) return undefined;
    if (this.habit.allowsReuse && (await candidate.isReadyForMore())) return candidate;
    candidate.retire();
    return undefined;
  }

  private async ask(
    running: CommandProcess,
    key: string,
    request: Request,
    isReused: boolean,
  ): Promise<Outcome> {
    const outcome = await running.ask(request, this.habit.nextPatienceMs(isReused), this.spec.timeoutMs);
    if (outcome.output.reply) {
      this.habit.noteReply({ isReused, afterEnd: outcome.afterEnd, workMs: outcome.workMs });
      if (running.repliedTwice) this.habit.allowsReuse = false;
      if (running.canBeReused) this.idle.put(key, running);
      else running.retire();
    } else if (outcome.timedOut && !isReused) {
      // The script may have been edited into one that waits for end-of-file.
      this.habit.keepsReading = false;
    }
    return outcome;
  }

  /** Whether a used process that ended with no reply never worked on the request. A crash is never drawn again. */
  private missedRequest(used: CommandProcess): boolean {
    if (used.leftRequestUnread) return true;
    if (this.habit.keepsReading || used.exit?.code !== 0) return false;
    // Node reads ahead even when its script wants one line. Ending reuse keeps a strategy from exploiting the doubt.
    this.habit.allowsReuse = false;
    return true;
  }

  private answerTo({ startError, exit }: CommandProcess, { output, attachments, timedOut }: Outcome): Answer {
    if (output.reply) return { ...answerOf(output.reply, this.launch.secrets, output.log), ...attachments };
    if (this.closed) return closedAnswer();
    if (startError) return notStarted(startError);
    const log = output.log.finish();
    const hint = output.nearMiss ? `; ${output.nearMiss}` : '';
    if (timedOut) return fault('timeout', `it gave no reply within ${this.spec.timeoutMs} ms${hint}`, log);
    const how = exit?.signal
      ? `was ended by ${exit.signal} with`
      : `exited with code ${exit?.code ?? '?'} and`;
    return fault('crashed', `it ${how} no reply${hint}`, log);
  }
}

function notStarted(error: unknown): EvaluatorAnswer {
  const cause = causeOf(error);
  return fault(SHORTAGES.includes(cause) ? 'outage' : 'broken', `it could not be started (${cause})`);
}

/** The code alone, since a message may quote a strategy's file name. */
function causeOf(error: unknown): string {
  return codeOf(error) ?? 'unknown cause';
}
