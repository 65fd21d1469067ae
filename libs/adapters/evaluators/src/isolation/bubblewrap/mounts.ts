import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { FileTree } from '@heldout/contracts';
import { isFolder, isWithin, realPathOf } from '../../paths';
import { FOLDERS, homeVariablesIn } from '../../scratch/scratch';
import type { Sight } from '../../sight/sight';
import { systemSettings } from '../../sight/system';
import { MB } from '../cap-watch';
import type { Confines } from '../sandbox-kind';
import type { Mirror } from './mirror';

export const SCRATCH_ROOT = '/tmp';
export const SHARED_MEMORY = '/dev/shm';
const RESOLVER = '/etc/resolv.conf';

interface Mount {
  path: string;
  from: 'mirror' | 'live' | 'writable';
}

/** A mount for each entry of the working folder, and none over it, so that it stays writable. */
export function treeMounts(tree: FileTree | undefined): string[] {
  const work = join(SCRATCH_ROOT, FOLDERS.work);
  return tree?.mounted.flatMap((name) => ['--ro-bind', join(tree.root, name), join(work, name)]) ?? [];
}

/** Lays out a sandbox's files: the mirror as its root, and over that what is too large or too lively to copy. */
export class Mounts {
  private readonly sight: Sight;
  private readonly mounts: Mount[] = [];
  private readonly fixed: string[];
  /** Hidden paths that lie in something live. */
  private readonly masked: string[] = [];
  private hiddenSoFar = 0;

  constructor(
    { sight, caps, network }: Confines,
    private readonly mirror: Mirror,
    owner: number | undefined,
  ) {
    this.sight = sight;
    this.fillMirror(owner);
    this.planMounts();
    const sized = (path: string) => ['--perms', '1777', '--size', String(caps.diskMb * MB), '--tmpfs', path];
    this.fixed = [
      ...['--ro-bind', mirror.at('/'), '/', '--proc', '/proc', '--dev', '/dev'],
      ...[SHARED_MEMORY, SCRATCH_ROOT].flatMap(sized),
      ...(network ? ['--ro-bind-try', realPathOf(RESOLVER), RESOLVER] : []),
      ...this.mounts.flatMap((mount) => this.optionsOf(mount)),
    ];
  }

  options(): string[] {
    for (const path of this.sight.hidden.slice(this.hiddenSoFar)) this.hide(path);
    this.hiddenSoFar = this.sight.hidden.length;
    const masks = this.masked
      .filter(
        (path) => existsSync(path) && !this.masked.some((other) => other !== path && isWithin(path, other)),
      )
      .flatMap((path) =>
        isFolder(path) ? ['--tmpfs', path, '--remount-ro', path] : ['--ro-bind', '/dev/null', path],
      );
    return [...this.fixed, ...masks, '--remount-ro', '/dev', '--remount-ro', '/proc'];
  }

  private fillMirror(owner: number | undefined): void {
    const { mirror } = this;
    const { copied, live, writable } = this.sight.shown;
    for (const path of systemSettings()) mirror.copySettings(path);
    const uid = owner ?? process.getuid!();
    const gid = owner ?? process.getgid!();
    mirror.write('/etc/passwd', `heldout:x:${uid}:${gid}::${homeVariablesIn(SCRATCH_ROOT).HOME}:/bin/sh\n`);
    mirror.write('/etc/group', `heldout:x:${gid}:\n`);
    mirror.write(RESOLVER, '');
    for (const path of ['/proc', '/dev', SCRATCH_ROOT]) mirror.makeMountPoint(path, true);
    for (const path of copied) mirror.copy(path);
    for (const path of [...live, ...writable]) mirror.makeMountPoint(path);
  }

  /** Outer ones first, and none where the one above already shows the same. */
  private planMounts(): void {
    const { live, sifted, writable } = this.sight.shown;
    const underScratch = readdirSync(this.mirror.at(SCRATCH_ROOT)).map((name) => join(SCRATCH_ROOT, name));
    const as = (from: Mount['from'], paths: string[]) => paths.map((path) => ({ path, from }));
    const wanted = [
      ...as('mirror', [...underScratch.filter((path) => !live.includes(path)), ...sifted]),
      ...as(
        'live',
        live.filter((path) => !sifted.includes(path)),
      ),
      ...as('writable', writable),
    ];
    for (const mount of wanted.sort((a, b) => a.path.length - b.path.length))
      if (mount.path !== SCRATCH_ROOT && mount.from !== this.sourceAt(mount.path)) this.mounts.push(mount);
  }

  private sourceAt(path: string): Mount['from'] | undefined {
    const above = this.mounts.findLast((mount) => isWithin(path, mount.path));
    return above?.from ?? (isWithin(path, SCRATCH_ROOT) ? undefined : 'mirror');
  }

  private optionsOf({ path, from }: Mount): string[] {
    if (from === 'writable') return [isWithin(path, '/dev') ? '--dev-bind' : '--bind', path, path];
    if (from === 'live') return ['--ro-bind-try', path, path];
    const target = this.mirror.targetOf(path);
    return target === undefined ? ['--ro-bind-try', this.mirror.at(path), path] : ['--symlink', target, path];
  }

  private hide(path: string): void {
    const isMirrored = [undefined, 'mirror'].includes(this.sourceAt(path));
    const holdsMount = this.mounts.some((mount) => isWithin(mount.path, path));
    if (isMirrored && !holdsMount) this.mirror.remove(path);
    else this.masked.push(path);
  }
}
