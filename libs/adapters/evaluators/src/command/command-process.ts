import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { readArtifacts } from '../artifacts/read-artifacts';
import type { Attachments, Question } from '../evaluator';
import { endGroup } from '../isolation/end-processes';
import type { Cell } from '../isolation/host';
import type { Dialect } from '../reply/read-reply';
import { settlesWithin } from '../running-timer';
import type { Secrets } from '../secrets';
import { OutputReader } from './output-reader';

const EXIT_GRACE_MS = 2000;
const OUTPUT_GRACE_MS = 1000;
const MAX_DRAIN_TURNS = 16;
/** Spares a process that is only between its reply and the line break. It bears on speed, and never on a score. */
const LOOSE_REPLY_QUIET_MS = 100;

export interface Request {
  questions: Pick<Question, 'line' | 'wantsArtifacts'>[];
  /** For each of them. */
  timeoutMs: number;
  /** Otherwise end-of-file follows the lines. */
  keepsStdinOpen: boolean;
}

export interface Outcome<Result = unknown> {
  output: Pick<OutputReader<Result>, 'reply' | 'replies' | 'log' | 'nearMiss' | 'hasSpareReply'>;
  /** For each reply. */
  attachments: (Attachments | undefined)[];
  timedOut: boolean;
  exit?: { code: number | null; signal: string | null };
  startError?: unknown;
  capPassed?: string;
}

/** One run of a command, with its descendants and its scratch folder. */
export class CommandProcess<Result> {
  /** Settles when it has ended and its output has been read. */
  readonly ended: Promise<void>;
  /** Settles when nothing is left of it. */
  readonly gone: Promise<void>;
  private readonly child: ChildProcess;
  private exit: Outcome['exit'];
  private startError: unknown;
  private capPassed: string | undefined;
  private output: OutputReader<Result>;
  private questions: Request['questions'] = [];
  /** Begun as the reply comes in, since a command that then exits loses its folder. */
  private attachments: Promise<Attachments | undefined>[] = [];
  private chunksRead = 0;
  private quietTimer: NodeJS.Timeout | undefined;
  private isEnding = false;
  private beginEnding: () => void = () => undefined;
  private wake: () => void = () => undefined;

  constructor(
    private readonly cell: Cell,
    private readonly dialect: Dialect<Result>,
    private readonly secrets: Secrets,
    private readonly onSecondReply: () => void,
    private readonly requests = 1,
  ) {
    this.output = this.newOutput();
    this.child = cell.start();
    this.child.on('error', (error) => {
      this.startError = error;
      this.end();
    });
    this.child.on('exit', (code, signal) => {
      this.exit = { code, signal };
      this.end();
    });
    // A command need not read its request.
    this.child.stdin?.on('error', () => undefined);
    this.read(this.child.stdout, (text) => this.addStdout(text));
    this.read(this.child.stderr, (text) => this.output.log.add('stderr', text));

    const outputClosed = once(this.child, 'close').catch(() => undefined);
    const ending = new Promise<void>((resolve) => (this.beginEnding = resolve));
    this.ended = ending.then(() => this.finishOutput(outputClosed));
    this.gone = ending.then(() => cell.release(this.ended.then(() => Promise.all(this.attachments))));
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get canTakeRequest(): boolean {
    const { hasSpareReply, isMidLine } = this.output;
    return !this.isEnding && this.isStdinOpen && !hasSpareReply && !isMidLine;
  }

  private get isStdinOpen(): boolean {
    return this.child.stdin?.writable ?? false;
  }

  /** With no reply, the process has ended by the time this returns, so a late one reaches nobody. */
  async ask({ questions, timeoutMs, keepsStdinOpen }: Request): Promise<Outcome<Result>> {
    const output = this.output.reply ? (this.output = this.newOutput()) : this.output;
    this.questions = questions;
    for (const { line } of questions) this.child.stdin?.write(`${line}\n`);
    if (!keepsStdinOpen) this.child.stdin?.end();

    const timedOut = !(await this.endsOrRepliesInTime(output, timeoutMs));
    const isAnswered = output.replies.length === this.requests;
    if (!isAnswered) this.end();
    // A batch's replies are matched by their order, so it matters whether one more is to come.
    else if (this.requests > 1) this.retire();
    // Stderr that was written before the reply may still be on its way.
    await (isAnswered && this.requests === 1 ? this.drainOutput() : this.ended);
    const attachments = await Promise.all(this.attachments);
    return {
      output,
      attachments,
      timedOut,
      exit: this.exit,
      startError: this.startError,
      capPassed: this.capPassed,
    };
  }

  /** Reads what is waiting in its pipes. */
  async drainOutput(): Promise<void> {
    for (let turn = 0, seen = -1; turn < MAX_DRAIN_TURNS && seen !== this.chunksRead; turn++) {
      seen = this.chunksRead;
      await nextTurn();
      await nextTurn();
    }
  }

  /** Lets it finish its own clean-up first. */
  retire(): void {
    this.child.stdin?.end();
    void settlesWithin(this.ended, EXIT_GRACE_MS).then(() => this.end());
  }

  end(): void {
    if (this.isEnding) return;
    this.isEnding = true;
    clearTimeout(this.quietTimer);
    endGroup(this.child.pid);
    this.capPassed = this.cell.capPassed();
    this.beginEnding();
    this.wake();
  }

  /** A batch may be worked out all at once, so its first reply gets the time of all. */
  private async endsOrRepliesInTime({ replies }: OutputReader<Result>, timeoutMs: number): Promise<boolean> {
    while (!this.isEnding && replies.length < this.requests) {
      const woken = new Promise<void>((resolve) => (this.wake = resolve));
      if (!(await settlesWithin(woken, replies.length === 0 ? this.requests * timeoutMs : timeoutMs)))
        return false;
    }
    return true;
  }

  private newOutput(): OutputReader<Result> {
    const { dialect, secrets, cell } = this;
    this.attachments = [];
    const onReply = ({ artifacts }: { artifacts?: unknown }) => {
      const isWanted = this.questions[this.attachments.length]?.wantsArtifacts;
      this.attachments.push(
        isWanted ? readArtifacts(artifacts, secrets, cell.scratch) : Promise.resolve(undefined),
      );
      this.wake();
    };
    return new OutputReader(dialect, secrets, onReply, this.requests);
  }

  private addStdout(text: string): void {
    const hadSpareReply = this.output.hasSpareReply;
    this.output.addStdout(text);
    if (this.output.hasSpareReply && !hadSpareReply) this.onSecondReply();

    clearTimeout(this.quietTimer);
    if (this.output.reply || !this.isStdinOpen) return;
    // A loose reply counts only once the command has ended, which a looping one does at end-of-file.
    this.quietTimer = setTimeout(() => {
      if (this.output.holdsLooseReply) this.child.stdin?.end();
    }, LOOSE_REPLY_QUIET_MS);
  }

  private read(stream: Readable | null | undefined, onText: (text: string) => void): void {
    stream?.setEncoding('utf8').on('error', () => undefined);
    stream?.on('data', (text: string) => {
      this.chunksRead++;
      onText(text);
      // One chunk for each turn of the event loop, so that a flood slows only its writer.
      stream.pause();
      setImmediate(() => stream.resume());
    });
  }

  private async finishOutput(outputClosed: Promise<unknown>): Promise<void> {
    // A descendant that escaped may hold the pipes open for ever.
    await settlesWithin(outputClosed, OUTPUT_GRACE_MS);
    for (const stream of this.child.stdio) stream?.destroy();
    this.output.finish(this.exit?.code === 0);
  }
}
