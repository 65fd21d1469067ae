import type { NewSweep } from './api/sweeps';
import type { JsonObject } from './scalars';
import type { StrategyPatch } from './strategy';

type Grid = Record<string, unknown[]>;

/** How many combinations a grid has, so that a huge one can be refused before it is spelled out. */
export function gridSize(grid: Grid): number {
  const axes = Object.values(grid);
  return axes.length > 0 ? axes.reduce((product, { length }) => product * length, 1) : 0;
}

/** The last knob varies fastest. A grid without knobs has no combination. */
export function gridCombinations(grid: Grid): JsonObject[] {
  const axes = Object.entries(grid);
  const count = gridSize(grid);
  return Array.from({ length: count }, (_, index) => {
    let stride = count;
    return Object.fromEntries(
      axes.map(([knob, values]) => [
        knob,
        values[Math.floor(index / (stride /= values.length)) % values.length],
      ]),
    );
  });
}

/** What every combination of a sweep's grid has, beside its knobs. */
export const gridPatchOf = (sweep: Omit<NewSweep, 'cases'>): StrategyPatch => ({
  files: sweep.gridFiles,
  blobs: sweep.gridBlobs,
  replaceFiles: sweep.gridReplaceFiles,
});

/** A name made of what the patch sets: empty if it sets nothing. */
export function describePatch({ params, files, blobs }: StrategyPatch): string {
  const knobs = Object.entries(params ?? {}).map(
    ([knob, value]) => `${knob}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return [...knobs, ...Object.keys({ ...files, ...blobs })]
    .join(' ')
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, 200)
    .toWellFormed();
}
