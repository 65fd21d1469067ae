import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '@heldout/platform';
import { readArtifacts } from '../artifacts/read-artifacts';
import type { Attachments } from '../evaluator';
import { endProcesses, MARKER_VARIABLE } from './end-processes';
import type { InputPipe } from './input-pipe';
import type { Launch } from './launch';
import { OutputReader } from './output-reader';
import { removeScratch, type Scratch } from './scratch';
import type { Watchdog } from './watchdog';

const READY_CHECKS_MS = [1, 2, 4, 8, 16, 32, 64, 128];
const EXIT_GRACE_MS = 2000;
const OUTPUT_GRACE_MS = 1000;
const MAX_DRAIN_TURNS = 16;

export interface Request {
  line: string;
  wantsArtifacts: boolean;
}

export interface Outcome {
  output: OutputReader;
  attachments?: Attachments;
  timedOut: boolean;
  /** Stdin had been closed by then. */
  afterEnd: boolean;
  /** Since the request, or since stdin was closed. */
  workMs: number;
}

/** One run of a command, with its descendants and its scratch folder. */
export class CommandProcess {
  /** Settles when nothing is left of it. */
  readonly gone: Promise<void>;
  exit: { code: number | null; signal: string | null } | undefined;
  startError: unknown;
  /** Known once it is gone: it did not read all of its last request, so it cannot have scored it. */
  leftRequestUnread = false;
  private readonly marker = randomUUID();
  private readonly child: ChildProcess;
  private output: OutputReader;
  private wantsArtifacts = false;
  /** Begun as the reply comes in, since a command that then exits loses its folder. */
  private attachments: Promise<Attachments> | undefined;
  private chunksRead = 0;
  private isEnding = false;
  private beginEnding: () => void = () => undefined;
  private wake: () => void = () => undefined;

  constructor(
    private readonly launch: Launch,
    private readonly scratch: Scratch,
    private readonly input: InputPipe,
    private readonly watchdog: Watchdog,
  ) {
    const { marker } = this;
    this.output = this.newOutput();
    this.child = spawn(launch.program, launch.args, {
      cwd: scratch.work,
      env: { HOME: scratch.home, TMPDIR: scratch.tmp, ...launch.env, [MARKER_VARIABLE]: marker },
      detached: true,
      stdio: [input.childFd, 'pipe', 'pipe'],
    });
    this.child.on('error', (error) => {
      this.startError = error;
      void this.end();
    });
    this.child.on('exit', (code, signal) => {
      this.exit = { code, signal };
      void this.end();
    });
    const outputClosed = once(this.child, 'close').catch(() => undefined);
    this.gone = new Promise<void>((resolve) => (this.beginEnding = resolve)).then(() =>
      this.cleanUp(outputClosed),
    );
    this.read(this.child.stdout, (text) => this.output.addStdout(text));
    this.read(this.child.stderr, (text) => this.output.log.add('stderr', text));
    watchdog.watch({ marker, folder: scratch.root, pid: this.child.pid });
  }

  get repliedTwice(): boolean {
    return this.output.hasSecondReply;
  }

  get canBeReused(): boolean {
    return !this.isEnding && this.input.isOpen && !this.repliedTwice && !this.output.isMidLine;
  }

  /** With no reply, the process is gone by the time this returns. */
  async ask(request: Request, patienceMs: number, timeoutMs: number): Promise<Outcome> {
    const output = this.output.reply ? (this.output = this.newOutput()) : this.output;
    let startedAt = performance.now();
    let afterEnd = false;
    this.wantsArtifacts = request.wantsArtifacts;
    this.input.write(`${request.line}\n`);
    let settled = patienceMs > 0 && (await this.waitForReply(Math.min(patienceMs, timeoutMs)));
    if (!settled && patienceMs < timeoutMs) {
      // It may have been waiting for this, so its time starts again.
      this.input.end();
      afterEnd = true;
      startedAt = performance.now();
      settled = await this.waitForReply(timeoutMs);
    }
    const workMs = performance.now() - startedAt;
    // Stderr that was written before the reply may still be on its way.
    await (output.reply ? this.drainOutput() : this.end());
    return { output, attachments: await this.attachments, timedOut: !settled, afterEnd, workMs };
  }

  /**
   * Offers a space, which JSON ignores, and sees whether it is read. If so, the process is done with the last call
   * and is not about to exit.
   */
  async isReadyForMore(): Promise<boolean> {
    for (const waitMs of READY_CHECKS_MS) {
      if (!this.canBeReused) return false;
      this.input.write(' ');
      await sleep(waitMs);
      if (this.input.takeBackUnread()) continue;
      await this.drainOutput();
      return this.canBeReused;
    }
    return false;
  }

  /** Lets it finish its own clean-up first. */
  retire(): void {
    this.input.end();
    const timer = setTimeout(() => void this.end(), EXIT_GRACE_MS);
    void this.gone.then(() => clearTimeout(timer));
  }

  end(): Promise<void> {
    this.isEnding = true;
    this.beginEnding();
    this.wake();
    return this.gone;
  }

  private newOutput(): OutputReader {
    const { secrets } = this.launch;
    return new OutputReader(secrets, ({ artifacts }) => {
      this.attachments = this.wantsArtifacts ? readArtifacts(artifacts, secrets, this.scratch) : undefined;
      this.wake();
    });
  }

  /** False if the time ran out before a reply or an exit. */
  private waitForReply(limitMs: number): Promise<boolean> {
    if (this.isEnding || this.output.reply) return Promise.resolve(true);
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(false), limitMs);
      this.wake = () => {
        clearTimeout(timer);
        resolve(true);
      };
    });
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

  private async drainOutput(): Promise<void> {
    for (let turn = 0, seen = -1; turn < MAX_DRAIN_TURNS && seen !== this.chunksRead; turn++) {
      seen = this.chunksRead;
      await nextTurn();
      await nextTurn();
    }
  }

  private async cleanUp(outputClosed: Promise<unknown>): Promise<void> {
    await endProcesses(this.child.pid, this.marker);
    // A descendant that escaped may hold the pipes open for ever.
    await withDeadline(outputClosed, OUTPUT_GRACE_MS, 'its output').catch(() => undefined);
    this.child.stdout?.destroy();
    this.child.stderr?.destroy();
    this.output.endLine();
    this.leftRequestUnread = this.input.takeBackUnread().trim() !== '';
    this.input.destroy();
    await this.attachments;
    await removeScratch(this.scratch.root);
    this.watchdog.forget(this.marker);
  }
}
