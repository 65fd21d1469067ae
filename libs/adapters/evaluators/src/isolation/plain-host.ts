import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { FileTree } from '@heldout/contracts';
import type { Launch } from '../command/launch';
import type { Fault } from '../protocol';
import { createScratch, FOLDERS, homeVariablesIn, removeScratch, type Scratch } from '../scratch/scratch';
import type { CapWatch } from './cap-watch';
import { MARKER_VARIABLE, StraySweeper } from './end-processes';
import type { Cell, Host } from './host';
import { spawnPiped } from './piped-spawn';
import { noScratch } from './start-faults';
import { Watchdog } from './watchdog';

/** A sandbox that is a program to put before the command. */
export interface Wrapper {
  commandFor(scratch: Scratch, tree?: FileTree): string[];
  watch(scratch: Scratch, leader: number): CapWatch;
}

/** Starts a command as the worker's own user, in a folder among the system's temporary files. */
export class PlainHost implements Host {
  private readonly watchdog = new Watchdog();
  private readonly sweeper = new StraySweeper();

  constructor(private readonly wrapper?: Wrapper) {}

  prepare(launch: Launch, files: Record<string, string>, tree?: FileTree): Promise<Cell | Fault> {
    return createScratch(files, launch.packages, tree).then(
      (scratch) => this.cellIn(scratch, launch, tree),
      noScratch,
    );
  }

  hurry(): void {
    this.sweeper.hurry();
  }

  close(): Promise<void> {
    return this.watchdog.close();
  }

  private cellIn(scratch: Scratch, { program, args, env }: Launch, tree?: FileTree): Cell {
    const { watchdog, sweeper, wrapper } = this;
    const { root } = scratch;
    const marker = randomUUID();
    let caps: CapWatch | undefined;
    return {
      scratch,
      start() {
        const command = [...(wrapper?.commandFor(scratch, tree) ?? []), program, ...args];
        const variables = { ...homeVariablesIn(root), ...env, [MARKER_VARIABLE]: marker };
        const child = spawnPiped(command, join(root, FOLDERS.work), variables);
        watchdog.watch({ marker, folder: root, pid: child.pid });
        if (child.pid) caps = wrapper?.watch(scratch, child.pid);
        return child;
      },
      capPassed: () => caps?.passed,
      async release(isRead) {
        await Promise.all([sweeper.endStraysOf(marker), caps?.stop(), isRead]);
        await removeScratch(scratch);
        watchdog.forget(marker);
      },
    };
  }
}
