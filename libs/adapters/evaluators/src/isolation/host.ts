import type { ChildProcess } from 'node:child_process';
import type { FileTree } from '@heldout/contracts';
import type { Launch } from '../command/launch';
import type { Fault } from '../protocol';
import type { Scratch } from '../scratch/scratch';

/** The place of one process and its descendants. */
export interface Cell {
  readonly scratch: Scratch;
  /** The child leads a process group, which is ended to end them all. */
  start(): ChildProcess;
  /** In our words, the cap that it ran into. */
  capPassed(): string | undefined;
  /** Ends whatever is left, and then the scratch folder, once `isRead` has settled. */
  release(isRead: Promise<unknown>): Promise<void>;
}

/** One way of starting commands: in a sandbox, or without one. */
export interface Host {
  /** A fault means that the program cannot have begun. Otherwise start or release the cell at once. */
  prepare(launch: Launch, files: Record<string, string>, tree?: FileTree): Promise<Cell | Fault>;
  /** From now on, cells are released without delay. */
  hurry(): void;
  close(): Promise<void>;
}
