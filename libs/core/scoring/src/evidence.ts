import {
  type EvidenceCase,
  isContender,
  LOST,
  type SideResult,
  type SweepCase,
  UNANSWERED,
} from '@heldout/contracts';
import { type ScoreSheet, worstOf } from './score-sheet';

/** A trial's sides, in the order of their cells. */
export const TRIAL_SIDES = ['champion', 'challenger'] as const;

const WITHOUT_ANSWER: readonly string[] = ['crashed', 'timeout', UNANSWERED];

/** Statuses and scores only: what a strategy says or prints is never evidence. */
export function evidenceOf(sheet: ScoreSheet, firstCase: number, sides: readonly string[]): EvidenceCase[] {
  const contender = sides.findIndex(isContender);
  return sheet.slices.map((slice, row) => {
    const firstCell = row * sides.length;
    const results = sides.map((name, side) => {
      const result = resultOf(sheet, firstCell + side);
      // No answer is not a score, so the contender gains nothing on this row.
      return result.status === UNANSWERED
        ? ([name, { ...resultOf(sheet, firstCell + contender), status: UNANSWERED }] as const)
        : ([name, withReruns(result, sheet, firstCell + side)] as const);
    });
    return { case: firstCase + row, slice, sides: Object.fromEntries(results) };
  });
}

export function practiceCaseOf(
  sheet: ScoreSheet,
  firstCase: number,
  row: number,
  sides: readonly string[],
): SweepCase {
  const results = sides.map((name, side) => {
    const cell = row * sides.length + side;
    const { uncapped, ...note } = sheet.notes.get(cell) ?? {};
    return [name, { ...resultOf(sheet, cell), ...note }] as const;
  });
  return { case: firstCase + row, slice: sheet.slices[row] ?? null, sides: Object.fromEntries(results) };
}

function resultOf(sheet: ScoreSheet, cell: number): SideResult {
  const status = sheet.status(cell);
  // A forfeit has the worst score, whatever was measured.
  const uncapped = (status === 'ok' || status === 'infeasible') && sheet.notes.get(cell)?.uncapped;
  return { status, metrics: sheet.scores(cell), ...(uncapped && { uncapped }) };
}

function withReruns(result: SideResult, sheet: ScoreSheet, cell: number): SideResult {
  const { misses, turn } = sheet.notes.get(cell) ?? {};
  if (!misses?.length || WITHOUT_ANSWER.includes(result.status)) return result;
  const status = misses.includes(LOST) ? LOST : misses[0]!;
  // A design that breaks a constraint is ruled out, however late that came to light.
  const isDoubted = result.status !== 'infeasible';
  return {
    ...result,
    reruns: { [status]: 1 },
    ...(turn !== undefined && { turns: { [status]: [turn] } }),
    ...(isDoubted && { withoutReruns: { status, metrics: worstOf(sheet.shape.metrics) } }),
  };
}
