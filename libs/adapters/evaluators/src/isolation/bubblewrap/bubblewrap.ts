import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { statfsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { FileTree } from '@heldout/contracts';
import { messageOf } from '@heldout/platform';
import type { Launch } from '../../command/launch';
import { type Fault, fault } from '../../protocol';
import { HeldFolder } from '../../scratch/held-folder';
import { furnish, homeVariablesIn, unmounted } from '../../scratch/scratch';
import { CapWatch, MB, passed } from '../cap-watch';
import { endGroup, MARKER_VARIABLE } from '../end-processes';
import type { Cell, Host } from '../host';
import { spawnPiped } from '../piped-spawn';
import type { Confines, SandboxKind } from '../sandbox-kind';
import { noScratch, notStarted } from '../start-faults';
import { Watchdog } from '../watchdog';
import { letGo, untilWaiting, WAITING_SHELL } from './handshake';
import { identityOf } from './identity';
import { Mirror } from './mirror';
import { Mounts, SCRATCH_ROOT, SHARED_MEMORY, treeMounts } from './mounts';
import { seccompFilter } from './seccomp';
import { CHANNELS, findBubblewrap, toolNamed } from './tools';
import { usageIn } from './usage';

/** Libraries set memory aside for each core, and touch little of it. */
const RESERVED_MB_A_CORE = 128;

export const bubblewrap: SandboxKind = {
  platform: 'linux',
  advice:
    'Install bubblewrap 0.8 or later, as with "apt install bubblewrap", and let it make user namespaces and mount /proc, which a container forbids by default',
  open: (confines) => new BubblewrapHost(confines),
};

/** Each process gets namespaces of its own. All that it started and wrote ends with them. */
class BubblewrapHost implements Host {
  private readonly bwrap = findBubblewrap();
  private readonly prlimit = toolNamed('prlimit');
  private readonly filter = seccompFilter();
  private readonly identity = identityOf();
  private readonly watchdog = new Watchdog();
  private readonly mirror = new Mirror();
  private readonly mounts: Mounts;

  constructor(private readonly confines: Confines) {
    this.watchdog.watch({ marker: randomUUID(), folder: this.mirror.home });
    this.mounts = new Mounts(confines, this.mirror, this.identity.owner);
  }

  async prepare(launch: Launch, files: Record<string, string>, tree?: FileTree): Promise<Cell | Fault> {
    const marker = randomUUID();
    const env = { ...homeVariablesIn(SCRATCH_ROOT), ...launch.env, [MARKER_VARIABLE]: marker };
    let child: ChildProcess;
    try {
      child = spawnPiped(this.commandFor(launch, tree), '/', env, CHANNELS.filter + 1);
    } catch (error) {
      return notStarted(error);
    }
    this.watchdog.watch({ marker, pid: child.pid });
    const held: HeldFolder[] = [];
    const release = async () => {
      await Promise.all(held.map((folder) => folder.close()));
      this.watchdog.forget(marker);
    };

    const trouble = await this.furnish(child, launch, unmounted(files, tree), held);
    if (!trouble) return this.cellOf(child, held, release);
    endGroup(child.pid);
    await release();
    return trouble;
  }

  hurry(): void {
    // Nothing outlives a sandbox, so no cell ever waits.
  }

  async close(): Promise<void> {
    await this.watchdog.close();
    this.mirror.discard();
  }

  private commandFor({ program, args }: Launch, tree?: FileTree): string[] {
    const { caps, network } = this.confines;
    const dataBytes = (caps.memoryMb + RESERVED_MB_A_CORE * availableParallelism()) * MB;
    return [
      ...[this.bwrap, '--unshare-all', '--unshare-user', ...(network ? ['--share-net'] : [])],
      ...['--die-with-parent', '--new-session', '--cap-drop', 'ALL', ...this.identity.options],
      ...['--info-fd', String(CHANNELS.info), '--seccomp', String(CHANNELS.filter)],
      ...this.mounts.options(),
      ...treeMounts(tree),
      ...['--', ...this.identity.prefix],
      ...[this.prlimit, `--nproc=${caps.processes}`, `--data=${dataBytes}`, '--core=0'],
      ...[...WAITING_SHELL, program, ...args],
    ];
  }

  /** Takes hold of its folders while only our own shell runs there. They stay readable after the sandbox has ended. */
  private async furnish(
    child: ChildProcess,
    { packages }: Launch,
    files: Record<string, string>,
    held: HeldFolder[],
  ): Promise<Fault | undefined> {
    const unready = (cause: string) => fault('unreached', `its sandbox could not be set up (${cause})`);
    try {
      const pid = await untilWaiting(child, this.filter, this.identity);
      for (const path of [SCRATCH_ROOT, SHARED_MEMORY, '/proc'])
        held.push(await HeldFolder.open(`/proc/${pid}/root${path}`, this.identity.owner));
    } catch (error) {
      return unready(messageOf(error));
    }
    const trouble = await furnish(held[0]!, files, packages).then(() => undefined, noScratch);
    return trouble ?? ((child.exitCode ?? child.signalCode) === null ? undefined : unready('it was ended'));
  }

  private cellOf(child: ChildProcess, held: HeldFolder[], release: () => Promise<void>): Cell {
    const { caps } = this.confines;
    const [scratch, shared, processes] = held as [HeldFolder, HeldFolder, HeldFolder];
    const disks = [scratch, shared];
    const watch = new CapWatch(
      caps,
      () => usageIn(processes, disks, caps.memoryMb * MB),
      () => endGroup(child.pid),
    );
    const isFull = ({ path }: HeldFolder) => statfsSync(path).bavail === 0;
    return {
      scratch: { root: SCRATCH_ROOT, held: scratch },
      start() {
        letGo(child);
        return child;
      },
      capPassed: () => watch.passed ?? (disks.some(isFull) ? passed(caps, 'diskMb') : undefined),
      async release(isRead) {
        endGroup(child.pid);
        await Promise.all([watch.stop(), isRead]);
        await release();
      },
    };
  }
}
