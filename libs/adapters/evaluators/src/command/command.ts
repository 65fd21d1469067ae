import { hash } from 'node:crypto';
import type { FileTree } from '@heldout/contracts';
import type { BoundedLog } from '../bounded-log';
import type { Attachments, Question } from '../evaluator';
import type { Host } from '../isolation/host';
import { notStarted } from '../isolation/start-faults';
import { closedBeforeCall, closedDuringCall, type Fault, fault } from '../protocol';
import type { Dialect, Reply } from '../reply/read-reply';
import { canWriteNames } from '../scratch/scratch';
import { ScratchRestorer } from '../scratch/scratch-restorer';
import { CommandProcess, type Request } from './command-process';
import { type Kept, KeptProcesses } from './kept-processes';
import type { Launch } from './launch';
import { faultOfSilence, signalOf } from './no-reply';

/** Bounds the memory of processes that have replied and take their time to exit. */
const MOST_ALIVE_A_SLOT = 4;

export interface Limits {
  timeoutMs: number;
  concurrency: number;
  reuse: boolean;
}

export interface Replied<Result> {
  reply: Reply<Result>;
  log: BoundedLog;
  attachments?: Attachments;
}

export interface Unreplied {
  fault: Fault;
  /** `killed` may have come from outside, as when the machine ran out of memory. */
  cause?: 'killed' | 'cap';
}

/** Each call gets a new process, a clean folder, its line and end-of-file, unless `reuse` keeps the process. */
export class Command<Result> {
  private readonly kept: KeptProcesses<Result> | undefined;
  private readonly processes = new Set<CommandProcess<Result>>();
  private readonly alive = new Set<Promise<void>>();
  private readonly inFlight = new Set<Promise<unknown>>();
  private closed = false;

  constructor(
    private readonly launch: Launch,
    private readonly host: Host,
    private readonly dialect: Dialect<Result>,
    private readonly limits: Limits,
  ) {
    this.kept = limits.reuse ? new KeptProcesses(limits.concurrency) : undefined;
  }

  exchange(question: Question): Promise<Replied<Result> | Unreplied> {
    if (this.closed) return Promise.resolve({ fault: closedBeforeCall() });
    const result = this.put(question).finally(() => this.inFlight.delete(result));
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

  private async put({
    line,
    files,
    tree,
    call,
    wantsArtifacts,
  }: Question): Promise<Replied<Result> | Unreplied> {
    if (!canWriteNames(Object.keys(files)))
      return {
        fault: fault('failed', 'the strategy has a file whose name is not a plain path inside its folder'),
      };
    const { scope, strategy } = call;
    const key = this.kept
      ? hash('sha256', JSON.stringify([scope, strategy.params, strategy.files, tree?.root]))
      : '';
    const { timeoutMs, reuse } = this.limits;
    const request: Request = { line, wantsArtifacts, timeoutMs, keepsStdinOpen: reuse };

    const reused = await this.kept?.take(key);
    const refusal = this.closed ? closedBeforeCall() : this.kept?.takeSecondReplyFault(key);
    if (refusal) {
      reused?.running.retire();
      return { fault: refusal };
    }
    const taken = reused ?? (await this.start(key, files, tree));
    return 'running' in taken ? this.ask(taken, key, request, taken === reused) : { fault: taken };
  }

  private async start(
    key: string,
    files: Record<string, string>,
    tree?: FileTree,
  ): Promise<Kept<Result> | Fault> {
    while (this.alive.size >= MOST_ALIVE_A_SLOT * this.limits.concurrency) await Promise.race(this.alive);
    const cell = await this.host.prepare(this.launch, files, tree);
    if (!('scratch' in cell)) return cell;
    let running: CommandProcess<Result> | undefined;
    try {
      if (this.closed) return closedBeforeCall();
      const restorer = new ScratchRestorer(cell.scratch.held, files, tree);
      const onSecondReply = () => this.kept?.noteSecondReply(key);
      running = new CommandProcess(cell, this.dialect, this.launch.secrets, onSecondReply);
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
  ): Promise<Replied<Result> | Unreplied> {
    const outcome = await taken.running.ask(request);
    const { reply, log } = outcome.output;
    if (!reply) {
      if (this.closed) return { fault: closedDuringCall() };
      const silence = faultOfSilence(outcome, request.timeoutMs);
      const cause = outcome.capPassed ? 'cap' : signalOf(outcome.exit) === 'SIGKILL' ? 'killed' : undefined;
      return { fault: this.kept?.explain(silence, outcome, wasReused) ?? silence, cause };
    }

    if (this.kept) this.kept.put(key, taken, wasReused);
    else taken.running.retire();
    // The first of two replies may be the last call's.
    const doubt =
      wasReused && outcome.output.hasSecondReply ? this.kept?.takeSecondReplyFault(key) : undefined;
    return doubt ? { fault: doubt } : { reply, log, attachments: outcome.attachments };
  }
}
