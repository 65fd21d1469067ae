import type { EvidenceCase, TrialPlan } from '@heldout/contracts';
import type { Outcome, Tally } from '../rule';
import { guardsOf } from '../guards';
import { inSlice, metricIn } from '../scores';
import * as v1 from '../v1/trial';
import { casesToWatch, hidesLoss, startWatch, watchCase } from './cap-watch';
import { setCasesOf } from './set-cases';

/** Version 1's books, with bets that are fair on a finite set, and a watch on each cap. */
export function startTrial(plan: TrialPlan): Tally {
  const tally = v1.startTrial(plan, setCasesOf(plan));
  const capped = [tally.primary, ...tally.guardrails].filter(
    ({ metricIndex }) => plan.metrics[metricIndex]!.clip,
  );
  return { ...tally, caps: capped.map(startWatch) };
}

export function foldCase(plan: TrialPlan, tally: Tally, evidenceCase: EvidenceCase): void {
  v1.foldCase(plan, tally, evidenceCase);
  for (const watch of tally.caps!) {
    const part = inSlice(evidenceCase, watch.slice);
    if (part) watchCase(watch, metricIn(watch.slice, plan.metrics[watch.metricIndex]!), part, watch.against);
  }
}

/** A quick win could be over before the first rare stall. */
export function awaitsCaps(plan: TrialPlan, tally: Tally): boolean {
  return tally.caps!.some(({ metricIndex }) => tally.cases < casesToWatch(plan, plan.metrics[metricIndex]));
}

/** Turns a promotion into a refusal if the uncapped scores speak against it. */
export function checkCaps(plan: TrialPlan, tally: Tally, outcome: Outcome | null): Outcome | null {
  const loss = outcome?.verdict === 'promoted' && tally.caps!.find(hidesLoss);
  if (!loss) return outcome;
  const guardrail = guardsOf(plan).find(
    ({ metric, slice = null, maxDrop, against }) =>
      against === loss.against &&
      metric === plan.metrics[loss.metricIndex]!.name &&
      slice === loss.slice &&
      -maxDrop === loss.margin,
  );
  return { verdict: 'refused', reason: 'capped-loss', ...(guardrail && { guardrail }) };
}
