import { hash } from 'node:crypto';
import type { Question } from '../evaluator';
import type { Host } from '../isolation/host';
import { notStarted } from '../isolation/start-faults';
import { closedBeforeCall, closedDuringCall, type Fault, fault } from '../protocol';
import type { Dialect } from '../reply/read-reply';
import { canWriteNames } from '../scratch/scratch';
import { ScratchRestorer } from '../scratch/scratch-restorer';
import { CommandProcess, type Request } from './command-process';
import { causeOf, type Exchanged, matchReplies } from './exchanged';
import { type Kept, KeptProcesses } from './kept-processes';
import type { Launch } from './launch';
import { faultOfSilence } from './no-reply';

/** Bounds the memory of processes that have replied and take their time to exit. */
const MOST_ALIVE_A_SLOT = 4;

export interface Limits {
  timeoutMs: number;
  concurrency: number;
  reuse: boolean;
}

/** Each call gets a new process, a clean folder, its line and end-of-file, unless `reuse` keeps the process. */
export class Command<Result> {
  private readonly kept: KeptProcesses<Result> | undefined;
  private readonly processes = new Set<CommandProcess<Result>>();
  private readonly alive = new Set<Promise<void>>();
  private readonly inFlight = new Set<Promise<unknown>>();
  private closed = false;
  private hasLooped = false;

  constructor(
    private readonly launch: Launch,
    private readonly host: Host,
    private readonly dialect: Dialect<Result>,
    private readonly limits: Limits,
  ) {
    this.kept = limits.reuse ? new KeptProcesses(limits.concurrency) : undefined;
  }

  /** Several questions must be of one strategy, and go to one process. */
  exchange(questions: Question[]): Promise<Exchanged<Result>[]> {
    if (this.closed) return Promise.resolve([{ fault: closedBeforeCall() }]);
    const result = this.put(questions).finally(() => this.inFlight.delete(result));
    this.inFlight.add(result);
    return result;
  }

  /** Ends its processes, and leaves the host open. */
  async stop(): Promise<void> {
    this.closed = true;
    this.kept?.close();
    for (const running of this.processes) running.end();
    await Promise.all([...[...this.processes].map(({ gone }) => gone), ...this.inFlight]);
  }

  async close(): Promise<void> {
    this.host.hurry();
    await this.stop();
    await this.host.close();
  }

  private async put(questions: Question[]): Promise<Exchanged<Result>[]> {
    const { files, tree, call } = questions[0]!;
    if (!canWriteNames(Object.keys(files)))
      return [
        {
          fault: fault('failed', 'the strategy has a file whose name is not a plain path inside its folder'),
        },
      ];
    const { scope, strategy } = call;
    const key = this.kept
      ? hash('sha256', JSON.stringify([scope, strategy.params, strategy.files, tree?.root]))
      : '';
    const { timeoutMs, reuse } = this.limits;
    const request: Request = { questions, timeoutMs, keepsStdinOpen: reuse };

    const reused = await this.kept?.take(key);
    const refusal = this.closed ? closedBeforeCall() : this.kept?.takeSecondReplyFault(key);
    if (refusal) {
      reused?.running.retire();
      return [{ fault: refusal }];
    }
    const taken = reused ?? (await this.start(key, questions));
    if (!('running' in taken)) return [{ fault: taken }];
    if (questions.length === 1) return [await this.ask(taken, key, request, taken === reused)];
    const outcome = await taken.running.ask(request);
    if (this.closed) return [{ fault: closedDuringCall() }];
    this.hasLooped ||= outcome.output.replies.length > 1;
    return matchReplies(outcome, request, { secrets: this.launch.secrets, hasLooped: this.hasLooped });
  }

  private async start(key: string, questions: Question[]): Promise<Kept<Result> | Fault> {
    const { files, tree } = questions[0]!;
    while (this.alive.size >= MOST_ALIVE_A_SLOT * this.limits.concurrency) await Promise.race(this.alive);
    const cell = await this.host.prepare(this.launch, files, tree);
    if (!('scratch' in cell)) return cell;
    let running: CommandProcess<Result> | undefined;
    try {
      if (this.closed) return closedBeforeCall();
      const restorer = new ScratchRestorer(cell.scratch.held, files, tree);
      const onSecondReply = () => this.kept?.noteSecondReply(key);
      running = new CommandProcess(cell, this.dialect, this.launch.secrets, onSecondReply, questions.length);
      this.track(running);
      return { running, restorer };
    } catch (error) {
      return notStarted(error);
    } finally {
      if (!running) await cell.release(Promise.resolve());
    }
  }

  private track(running: CommandProcess<Result>): void {
    const life: Promise<void> = running.ended.then(() => void this.alive.delete(life));
    this.alive.add(life);
    this.processes.add(running);
    void running.gone.then(() => this.processes.delete(running));
  }

  private async ask(
    taken: Kept<Result>,
    key: string,
    request: Request,
    wasReused: boolean,
  ): Promise<Exchanged<Result>> {
    const outcome = await taken.running.ask(request);
    const { reply, log } = outcome.output;
    if (!reply) {
      if (this.closed) return { fault: closedDuringCall() };
      const silence = faultOfSilence(outcome, request.timeoutMs);
      return { fault: this.kept?.explain(silence, outcome, wasReused) ?? silence, cause: causeOf(outcome) };
    }

    if (this.kept) this.kept.put(key, taken, wasReused);
    else taken.running.retire();
    // The first of two replies may be the last call's.
    const doubt =
      wasReused && outcome.output.hasSpareReply ? this.kept?.takeSecondReplyFault(key) : undefined;
    return doubt ? { fault: doubt } : { reply, log, attachments: outcome.attachments[0] };
  }
}
