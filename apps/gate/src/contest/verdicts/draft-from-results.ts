import type { RowOrder } from '@heldout/case-sets';
import { type DraftReceipt, draftReceipt, type FinishedTrial } from '@heldout/ledger';
import { ScoreSheet, type SheetShape } from '@heldout/scoring';
import { TrialCounter } from '../state/trial-counter';

/** A finished trial with its scores still encoded, as they are stored. */
export interface ScoredTrial extends Omit<FinishedTrial, 'evidence' | 'artifacts'> {
  results: { firstCase: number; shape: SheetShape; sheet: string }[];
  sideNames: string[];
  order: RowOrder | undefined;
  countedRows: number;
  /** Those that are whole. */
  recounts: number;
}

export function draftFromResults({
  results,
  sideNames,
  order,
  countedRows,
  recounts,
  ...trial
}: ScoredTrial): DraftReceipt {
  const sheets = results.map(({ firstCase, shape, sheet }) => ({
    firstCase,
    sheet: ScoreSheet.decode(sheet, shape),
  }));
  return draftReceipt({
    ...trial,
    evidence: new TrialCounter(trial.registration, sideNames, order).evidenceIn(
      sheets,
      countedRows,
      recounts,
    ),
    artifacts: sheets[0]?.sheet.notes.get(sideNames.indexOf('challenger'))?.artifacts,
  });
}
