import type { Scores, SweepCase } from '@heldout/contracts';
import { resultOf } from './evidence';
import type { ScoreSheet } from './score-sheet';

type SideInPractice = SweepCase['sides'][string];

export function practiceCaseOf(
  sheet: ScoreSheet,
  firstCase: number,
  row: number,
  sides: readonly string[],
): SweepCase {
  const results = sides.map((name, side) => [name, overRepeats(sheet, sheet.cellsOf(row, side))] as const);
  return { case: firstCase + row, slice: sheet.slices[row] ?? null, sides: Object.fromEntries(results) };
}

function inCell(sheet: ScoreSheet, cell: number): SideInPractice {
  const { failure, trace, artifacts } = sheet.notes.get(cell) ?? {};
  return {
    ...resultOf(sheet, cell),
    ...(failure !== undefined && { failure }),
    ...(trace !== undefined && { trace }),
    ...(artifacts && { artifacts }),
  };
}

/** The means of the repeats, with the words of the first that failed, or else of the first. */
function overRepeats(sheet: ScoreSheet, cells: number[]): SideInPractice {
  const results = cells.map((cell) => inCell(sheet, cell));
  if (results.length === 1) return results[0]!;
  const meansOf = (read: (result: SideInPractice, name: string) => number): Scores =>
    Object.fromEntries(
      sheet.shape.metrics.map(({ name }) => [
        name,
        results.reduce((sum, result) => sum + read(result, name), 0) / results.length,
      ]),
    );
  return {
    ...(results.find(({ status }) => status !== 'ok') ?? results[0]!),
    metrics: meansOf(({ metrics }, name) => metrics[name]!),
    ...(results.some(({ uncapped }) => uncapped) && {
      uncapped: meansOf(({ metrics, uncapped }, name) => uncapped?.[name] ?? metrics[name]!),
    }),
    varies: new Set(results.map(({ metrics }) => JSON.stringify(metrics))).size > 1,
  };
}
