import { setFlagsFromString } from 'node:v8';

/** On a machine with much memory, V8 lets garbage pile up to four times the live heap. This has it collect sooner. */
export function keepHeapLean(): void {
  setFlagsFromString('--heap-growing-percent=30');
}

/** V8 grows the young generation to 48 MB, and gives none of it back. Workers come in numbers, and `serve` is mostly idle. */
export function keepNurserySmall(): void {
  const stopGrowth = () => setFlagsFromString('--semi-space-growth-factor=1');
  stopGrowth();
  // V8 resets the flag whenever it starts a thread.
  process.on('worker', (thread) => thread.once('online', stopGrowth));
}
