import {
  EARLIER,
  type EvidenceCase,
  isContender,
  type KeptRows,
  LOST,
  type Metric,
  type Scores,
  type SideResult,
  UNANSWERED,
} from '@heldout/contracts';
import { type ScoreSheet, worstOf } from './score-sheet';

/** A trial's sides, in the order of their cells. */
export const TRIAL_SIDES = ['champion', 'challenger'] as const;

const WITHOUT_ANSWER: readonly string[] = ['crashed', 'timeout', UNANSWERED];

/** Graphics cards add in any order, so even a repeatable score moves by this share of its range. */
const ROUNDING = 1e-6;

/**
 * Statuses and scores only: what a strategy says or prints is never evidence. Each repeat is a row of its own, under the
 * number of its case.
 */
export function evidenceOf(sheet: ScoreSheet, firstCase: number, sides: readonly string[]): EvidenceCase[] {
  const contender = sides.findIndex(isContender);
  const { repeats } = sheet;
  return Array.from({ length: sheet.shape.cases * repeats }, (_, row) => {
    const firstCell = row * sides.length;
    const results = sides.map((name, side) => {
      const cell = firstCell + side;
      const result = resultOf(sheet, cell);
      // No answer is not a score, so the contender gains nothing on this row.
      if (result.status === UNANSWERED)
        return [name, { ...resultOf(sheet, firstCell + contender), status: UNANSWERED }] as const;
      const { kept, judged } = sheet.notes.get(cell) ?? {};
      const whole = withReruns(result, sheet, cell);
      if (kept) whole.kept = keptRowAt(sheet, cell, kept);
      if (judged) whole.judged = [{ ...judged, row: firstCase * repeats + row }];
      return [name, whole] as const;
    });
    const index = Math.floor(row / repeats);
    return {
      case: firstCase + index,
      slice: sheet.slices[index] ?? null,
      sides: Object.fromEntries(results),
    };
  });
}

/** Adds to a row how the same calls went when they were made again. Their scores are thrown away. */
export function withRecount(
  row: EvidenceCase,
  again: EvidenceCase,
  metrics: readonly Metric[],
): EvidenceCase {
  const results = Object.entries(row.sides).map(([side, result]) => {
    const { status, reruns } = again.sides[side]!;
    const faults = reruns ?? (WITHOUT_ANSWER.includes(status) ? { [status]: 1 } : undefined);
    const isStruck = faults && !WITHOUT_ANSWER.includes(result.status);
    const recount = isStruck
      ? { faults, metrics: worstOf(metrics) }
      : { faults: {}, metrics: result.metrics };
    const recounts = [...(result.recounts ?? []), recount];
    return [side, { ...result, recounts }] as const;
  });
  return { ...row, sides: Object.fromEntries(results) };
}

function keptRowAt(sheet: ScoreSheet, cell: number, kept: Scores): KeptRows {
  if (sheet.notes.get(cell)?.isReused) return { reused: 1, rechecked: 0, drifted: 0 };
  const hasDrifted = sheet.shape.metrics.some(
    ({ name, min, max }, metric) =>
      Math.abs(sheet.score(cell, metric) - kept[name]!) > ROUNDING * (max - min),
  );
  return { reused: 0, rechecked: 1, drifted: Number(hasDrifted) };
}

export function resultOf(sheet: ScoreSheet, cell: number): SideResult {
  const status = sheet.status(cell);
  // A forfeit has the worst score, whatever was measured.
  const uncapped = (status === 'ok' || status === 'infeasible') && sheet.notes.get(cell)?.uncapped;
  return { status, metrics: sheet.scores(cell), ...(uncapped && { uncapped }) };
}

/** The kind of fault that a cell met in this run, if any. */
export function missIn(sheet: ScoreSheet, cell: number): string | undefined {
  const misses = sheet.notes.get(cell)?.misses;
  return misses?.includes(LOST) ? LOST : misses?.[0];
}

function withReruns(result: SideResult, sheet: ScoreSheet, cell: number): SideResult {
  const { earlierMiss, turn } = sheet.notes.get(cell) ?? {};
  const status = missIn(sheet, cell) ?? (earlierMiss && `${EARLIER}${earlierMiss}`);
  if (!status || WITHOUT_ANSWER.includes(result.status)) return result;
  // A design that breaks a constraint is ruled out, however late that came to light.
  const isDoubted = result.status !== 'infeasible';
  return {
    ...result,
    reruns: { [status]: 1 },
    ...(turn !== undefined && { turns: { [status]: [turn] } }),
    ...(isDoubted && { withoutReruns: { status, metrics: worstOf(sheet.shape.metrics) } }),
  };
}
