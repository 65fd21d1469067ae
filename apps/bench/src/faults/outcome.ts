import type { TrialPlan } from '@heldout/contracts';
import { judge } from '@heldout/decision';
import { METRIC, type Row } from './arms';

export interface TrialOutcome {
  isPromoted: boolean;
  recounts: number;
  /** By the same rule, on the same cases in the same order, had nothing failed. */
  isPromotedWithoutFaults: boolean;
}

export function isPromotedWithoutFaults(plan: TrialPlan, rowsInOrder: Row[]): boolean {
  const scored = (score: number) => ({ status: 'ok', metrics: { [METRIC.name]: score } });
  const evidence = rowsInOrder.map(({ champion, challenger }, index) => ({
    case: index,
    slice: null,
    sides: { champion: scored(champion), challenger: scored(challenger) },
  }));
  return judge(plan, evidence).verdict === 'promoted';
}
