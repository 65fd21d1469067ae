import type { Rectangle } from './geometry';

/** Equal cells over the base, whose sides are in metres. Columns follow the flow. */
export interface Grid {
  rows: number;
  columns: number;
  length: number;
  width: number;
}

/** A temperature in °C for each cell, row by row. */
export interface Field extends Grid {
  celsius: Float64Array;
}

export interface HotSpot {
  celsius: number;
  x: number;
  y: number;
}

export function hotSpotOf({ celsius, rows, columns, length, width }: Field): HotSpot {
  const cell = celsius.reduce((hottest, value, at) => (value > celsius[hottest]! ? at : hottest), 0);
  return {
    celsius: celsius[cell]!,
    x: (((cell % columns) + 0.5) * length) / columns,
    y: ((Math.floor(cell / columns) + 0.5) * width) / rows,
  };
}

/** The area of each cell that the rectangles cover, so that no area depends on where the grid's lines fall. */
export function coveredAreas(grid: Grid, rectangles: readonly Rectangle[]): Float64Array {
  const areas = new Float64Array(grid.rows * grid.columns);
  for (const { x, y, length, width } of rectangles) {
    const along = overlaps(x, x + length, grid.length, grid.columns);
    for (const [row, dy] of overlaps(y, y + width, grid.width, grid.rows)) {
      for (const [column, dx] of along) areas[row * grid.columns + column]! += dx * dy;
    }
  }
  return areas;
}

function overlaps(from: number, to: number, side: number, cells: number): [cell: number, overlap: number][] {
  const step = side / cells;
  const found: [number, number][] = [];
  for (let cell = Math.max(0, Math.floor(from / step)); cell < cells && cell * step < to; cell++) {
    found.push([cell, Math.min(to, (cell + 1) * step) - Math.max(from, cell * step)]);
  }
  return found;
}
