import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

const KEPT_OUTPUT = 4000;
const MS_A_CLOCK_TICK = 10;

/** A process that a benchmark started, measured through Linux's /proc. It dies with this one. */
export class Child {
  readonly exited: Promise<unknown>;
  private readonly process: ChildProcess;
  private output = '';

  constructor(command: string, args: string[], options: SpawnOptions) {
    this.process = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [this.process.stdout!, this.process.stderr!]) {
      stream
        .setEncoding('utf8')
        .on('data', (text: string) => (this.output = (this.output + text).slice(-KEPT_OUTPUT)));
    }
    const kill = () => void this.process.kill(options.killSignal ?? 'SIGKILL');
    process.setMaxListeners(0).prependListener('exit', kill);
    this.exited = once(this.process, 'close').finally(() => process.off('exit', kill));
  }

  prints(pattern: RegExp): Promise<RegExpExecArray> {
    return new Promise((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(this.output);
        if (match) resolve(match);
      };
      for (const stream of [this.process.stdout!, this.process.stderr!]) stream.on('data', look);
      look();
      this.exited.then(
        () => reject(new Error(`${this.process.spawnargs.join(' ')} ended:\n${this.output}`)),
        reject,
      );
    });
  }

  async succeeds(): Promise<void> {
    await this.exited;
    if (this.process.exitCode !== 0)
      throw new Error(`${this.process.spawnargs.join(' ')} failed:\n${this.output}`);
  }

  signal(signal: NodeJS.Signals): void {
    this.process.kill(signal);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.process.kill(signal);
    await this.exited;
  }

  /** With its children's, since PostgreSQL works in one process for each connection. */
  cpuMs(): number {
    const ticks = [String(this.process.pid), ...this.childPids()].flatMap((each) =>
      readProc(`${each}/stat`)
        .replace(/^.*\) /, '')
        .split(' ')
        .slice(11, 15),
    );
    return MS_A_CLOCK_TICK * ticks.reduce((sum, tick) => sum + Number(tick), 0);
  }

  residentMb(): number {
    return residentMbOf(String(this.process.pid));
  }

  childrensResidentMb(): number {
    return this.childPids().reduce((sum, pid) => sum + residentMbOf(pid), 0);
  }

  /** The most resident memory, in MB, sampled while `work` goes on. */
  async peakMbDuring(work: Promise<unknown>): Promise<number> {
    let peakMb = 0;
    const sample = () => (peakMb = Math.max(peakMb, this.residentMb()));
    const timer = setInterval(sample, 50);
    await work.finally(() => clearInterval(timer));
    return sample();
  }

  private childPids(): string[] {
    const pid = String(this.process.pid);
    return readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  }
}

function residentMbOf(pid: string): number {
  const kibibytes = Number(/VmRSS:\s+(\d+)/.exec(readProc(`${pid}/status`))?.[1] ?? 0);
  return (kibibytes * 1024) / 1e6;
}

/** Empty for a process that has just ended. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
