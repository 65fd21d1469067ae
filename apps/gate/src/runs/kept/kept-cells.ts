import type { Metric, Scores } from '@heldout/contracts';
import { ScoreSheet, type SheetShape } from '@heldout/scoring';

/** The first rows are checked, since most trials are short. */
const isRechecked = (row: number) => row < 2 || row % 100 === 0;

/** A sheet for a worker to go on from. `keptAt` takes a row of the run. Undefined if nothing was kept. */
export function sheetFromKept(
  shape: SheetShape,
  firstCase: number,
  keptAt: (row: number, side: number) => Scores | undefined,
  mayReuse: boolean,
): ScoreSheet | undefined {
  const sheet = new ScoreSheet(shape);
  sheet.slices = Array<null>(shape.cases).fill(null);
  for (let at = 0; at < shape.cases; at++)
    for (let side = 0; side < shape.sides; side++) {
      const scores = keptAt(firstCase + at, side);
      if (!scores) continue;
      const kept = capped(scores, shape.metrics);
      for (const cell of sheet.cellsOf(at, side)) {
        sheet.note(cell, { kept: kept.metrics });
        if (!mayReuse || isRechecked(firstCase + at)) continue;
        sheet.record(cell, kept.metrics);
        sheet.note(cell, { isReused: true, uncapped: kept.uncapped });
      }
    }
  return sheet.notes.size > 0 ? sheet : undefined;
}

function capped(scores: Scores, bounds: readonly Metric[]): { metrics: Scores; uncapped?: Scores } {
  const metrics = Object.fromEntries(
    bounds.map(({ name, min, max }) => [name, Math.min(Math.max(scores[name]!, min), max)]),
  );
  const beyond = Object.entries(scores).filter(([name, score]) => score !== metrics[name]);
  return { metrics, ...(beyond.length > 0 && { uncapped: Object.fromEntries(beyond) }) };
}

/** Empties the cells that were not run. False if there were none. */
export function clearReused(sheet: ScoreSheet): boolean {
  const reused = [...sheet.notes].filter(([, { isReused }]) => isReused);
  for (const [cell] of reused) {
    sheet.clear(cell);
    sheet.note(cell, { isReused: undefined, uncapped: undefined });
  }
  return reused.length > 0;
}

/** What one side was just given, by row of the run. A failure is not kept. */
export function scoresToKeep(
  sheet: ScoreSheet,
  firstCase: number,
  side: number,
): { row: number; kept: Scores }[] {
  return Array.from({ length: sheet.shape.cases }, (_, at) => at).flatMap((at) => {
    const cell = sheet.cellsOf(at, side)[0]!;
    const { isReused, uncapped } = sheet.notes.get(cell) ?? {};
    return isReused || sheet.status(cell) !== 'ok'
      ? []
      : { row: firstCase + at, kept: { ...sheet.scores(cell), ...uncapped } };
  });
}
