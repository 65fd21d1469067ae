import { execFile } from 'node:child_process';
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { realPathOf } from '../../paths';
import { systemSettings } from '../../sight/system';
import { CapWatch, type Usage } from '../cap-watch';
import { endGroup } from '../end-processes';
import { PlainHost } from '../plain-host';
import type { SandboxKind } from '../sandbox-kind';
import { profileOf } from './profile';

export const seatbelt: SandboxKind = {
  platform: 'darwin',
  advice: 'Run the worker outside any other sandbox, with /usr/bin/sandbox-exec in place',
  open({ sight, caps, network }) {
    const settings = systemSettings().map(realPathOf);
    return new PlainHost({
      commandFor: ({ root }, tree) => [
        '/usr/bin/sandbox-exec',
        '-p',
        profileOf(sight, settings, root, network, tree?.root),
      ],
      watch: ({ root }, leader) =>
        new CapWatch(
          caps,
          () => usageOf(root, leader),
          () => endGroup(leader),
        ),
    });
  },
};

async function usageOf(root: string, leader: number): Promise<Usage> {
  const { stdout } = await promisify(execFile)('/bin/ps', ['-A', '-o', 'pgid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const own = rows.filter(([group]) => group === leader);
  const names = await readdir(root, { recursive: true });
  const sizes = await Promise.all(
    names.map((name) =>
      lstat(join(root, name)).then(
        ({ size }) => size,
        () => 0,
      ),
    ),
  );
  return {
    memoryBytes: own.reduce((sum, [, kilobytes = 0]) => sum + 1024 * kilobytes, 0),
    processes: own.length,
    files: names.length,
    diskBytes: sizes.reduce((sum, size) => sum + size, 0),
  };
}
