import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Counted in looks and not by the clock, so that a pause of ours uses none up. */
const MOST_LOOKS = 500;
const BETWEEN_LOOKS_MS = 1;
/** Threads are looked at one by one, so a look can miss work that they hand to each other. */
const QUIET_LOOKS = 4;

/** `quiet`: no thread was seen to work, but the main one may be waiting for another. */
type Sight = 'busy' | 'quiet' | 'resting';

/**
 * Waits, on Linux, until a process and its descendants have stopped computing. We often read a reply before its writer has
 * run its next statement, which may tidy up, write a file, print again or exit. That belongs to the call just made.
 */
export async function untilAtRest(pid: number | undefined): Promise<void> {
  let quietLooks = 0;
  for (let look = 0; pid !== undefined && look < MOST_LOOKS; look++) {
    const sights = sightsOf(String(pid));
    quietLooks = sights.includes('busy') ? 0 : quietLooks + 1;
    if (quietLooks === QUIET_LOOKS || sights.every((sight) => sight === 'resting')) return;
    await sleep(BETWEEN_LOOKS_MS);
  }
}

function sightsOf(pid: string): Sight[] {
  const own = sightOf(pid);
  const children = readOrEmpty(`/proc/${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  return [own, ...children.flatMap(sightsOf)];
}

/** Other threads count only while the main one waits for them, as in a collection of garbage: a library's may spin while idle. */
function sightOf(pid: string): Sight {
  const main = `/proc/${pid}/task/${pid}`;
  if (isWorking(main)) return 'busy';
  // It is "0" for a thread that has just woken.
  const waitsIn = readOrEmpty(`${main}/wchan`);
  const waitsForHelper = waitsIn.includes('futex');
  // The main thread is looked at again last, since a helper may have just handed the work back.
  if ((waitsForHelper && hasWorkingThread(pid)) || isWorking(main)) return 'busy';
  return waitsForHelper || waitsIn === '0' ? 'quiet' : 'resting';
}

/** Running, or waiting for a disk. The state follows the program's name, which may hold anything. */
const isWorking = (thread: string) => /\) [RD] [^)]*$/.test(readOrEmpty(`${thread}/stat`));

function hasWorkingThread(pid: string): boolean {
  const threads = `/proc/${pid}/task`;
  try {
    return readdirSync(threads).some((thread) => isWorking(`${threads}/${thread}`));
  } catch {
    return false;
  }
}

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}
