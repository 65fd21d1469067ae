import type { Details, EvidenceCase, Metric, Scores, TrialPlan } from '@heldout/contracts';
import { inSlice, scoreOn, sidesOf } from './scores';
import { addTo, emptySum, meanOf } from './sum';

/** Every metric of each side, over checked cases. Where classes weigh equally, it is the mean of those that were met. */
export function meansOf(plan: TrialPlan, evidence: readonly EvidenceCase[]): Record<string, Scores> {
  const classes = Object.values(classesOf(plan, evidence) ?? {});
  if (classes.length === 0) return plainMeans(plan, evidence);
  const meanIn = (side: string, name: string) =>
    classes.reduce((sum, { means }) => sum + means[side]![name]!, 0) / classes.length;
  const scoresOf = (side: string) =>
    Object.fromEntries(plan.metrics.map(({ name }) => [name, meanIn(side, name)]));
  return Object.fromEntries(sidesOf(plan).map((side) => [side, scoresOf(side)]));
}

/** Undefined unless the plan weighs classes equally. */
export function classesOf(plan: TrialPlan, evidence: readonly EvidenceCase[]): Details['classes'] {
  const { balance } = plan.metrics[0]!;
  if (!balance) return undefined;
  const classes = Object.keys(balance.weights)
    .sort()
    .map((name) => [name, evidence.flatMap((each) => inSlice(each, name) ?? [])] as const)
    .filter(([, cases]) => cases.length > 0);
  return Object.fromEntries(
    classes.map(([name, cases]) => [name, { cases: cases.length, means: plainMeans(plan, cases) }]),
  );
}

function plainMeans(plan: TrialPlan, evidence: readonly EvidenceCase[]): Record<string, Scores> {
  const meanIn = (side: string, metric: Metric) => {
    const sum = emptySum();
    for (const evidenceCase of evidence) addTo(sum, scoreOn(evidenceCase, side, metric));
    return meanOf(sum, evidence.length, metric.min, metric.max);
  };
  const scoresOf = (side: string) =>
    Object.fromEntries(plan.metrics.map((metric) => [metric.name, meanIn(side, metric)]));
  return Object.fromEntries(sidesOf(plan).map((side) => [side, scoresOf(side)]));
}
