import { readdirSync, readFileSync, statfsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { HeldFolder } from '../../scratch/held-folder';
import type { Usage } from '../cap-watch';

const PROCESSES_A_TURN = 64;

/**
 * `processes` is the sandbox's own /proc, which lists nothing else. The kernel keeps these counters at hand, and they are
 * read twenty times a second, so they are read in place: the thread pool would cost several times as much.
 */
export async function usageIn(processes: HeldFolder, disks: HeldFolder[], memoryCap: number): Promise<Usage> {
  const counts = disks.map(({ path }) => statfsSync(path));
  const files = counts.reduce((sum, { files, ffree }) => sum + files - ffree, 0);
  const pids = readdirSync(processes.path).filter((name) => /^\d+$/.test(name));
  const total = async (measure: (folder: string) => number | Promise<number>) => {
    let bytes = 0;
    for (const [index, pid] of pids.entries()) {
      if (index > 0 && index % PROCESSES_A_TURN === 0) await nextTurn();
      bytes += await measure(processes.at(pid));
    }
    return bytes;
  };
  // The quick sum counts a page once for each process that shares it, as forked workers share a model.
  const quick = await total(residentBytes);
  return { files, memoryBytes: quick > memoryCap ? await total(ownShareOfBytes) : quick };
}

/** Files that are mapped do not count, since the kernel can drop their pages. */
function residentBytes(process: string): number {
  const ofThread = (folder: string) =>
    sumIn(statusOf(folder), /^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s*(\d+)/gm);
  const bytes = ofThread(process);
  if (bytes !== undefined) return bytes;
  // A first thread that has ended reports nothing, though the others live on.
  const threads = unlessEnded(() => readdirSync(`${process}/task`)) ?? [];
  return ofThread(`${process}/task/${threads.at(-1)}`) ?? 0;
}

async function ownShareOfBytes(process: string): Promise<number> {
  // This one walks all of the process's pages, which takes time.
  const rollup = await readFile(`${process}/smaps_rollup`, 'latin1').catch(() => '');
  const share = sumIn(rollup, /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)/gm);
  if (share === undefined) return residentBytes(process);
  return share + (sumIn(statusOf(process), /^VmPTE:\s*(\d+)/gm) ?? 0);
}

const statusOf = (folder: string) => unlessEnded(() => readFileSync(`${folder}/status`, 'latin1')) ?? '';

function unlessEnded<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function sumIn(text: string, kilobytes: RegExp): number | undefined {
  const found = [...text.matchAll(kilobytes)];
  return found.length > 0 ? found.reduce((sum, [, count]) => sum + 1024 * Number(count), 0) : undefined;
}
