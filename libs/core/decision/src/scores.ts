import type { EvidenceCase, Metric, TrialPlan } from '@heldout/contracts';
import { MalformedEvidence } from './malformed-evidence';

const DUELLISTS = ['champion', 'challenger'];

export const sidesOf = ({ sides }: TrialPlan): string[] => (sides ? Object.keys(sides) : DUELLISTS);

/** R, the width of a metric's bounds, times the most that a case can weigh. A gain lies between -R and R. */
export function rangeOf({ min, max, balance }: Metric): number {
  return (max - min) * (balance?.heaviest ?? 1);
}

/** Within one slice, every case weighs the same. */
export function metricIn(slice: string | null, metric: Metric): Metric {
  return slice === null || !metric.balance ? metric : { ...metric, balance: undefined };
}

/** What `read` gives for a case, times the weight of its class. A group adds up the classes that it holds. */
export function weighed(
  evidenceCase: EvidenceCase,
  { balance }: Metric,
  read: (part: EvidenceCase) => number,
): number {
  if (!balance) return read(evidenceCase);
  const { slice, bySlice } = evidenceCase;
  const classes = bySlice ? Object.keys(bySlice).sort() : [slice];
  return classes.reduce((sum, name) => {
    if (name === null || !Object.hasOwn(balance.weights, name))
      throw new MalformedEvidence(`Case ${evidenceCase.case} is of no class that the plan weighs.`);
    return sum + balance.weights[name]! * read(inSlice(evidenceCase, name)!);
  }, 0);
}

/** How much better the challenger did on one checked case: positive is better, whatever the direction. */
export function gainOn(evidenceCase: EvidenceCase, metric: Metric, over = 'champion'): number {
  return weighed(evidenceCase, metric, (part) => {
    const other = scoreOn(part, over, metric);
    const challenger = scoreOn(part, 'challenger', metric);
    return metric.direction === 'max' ? challenger - other : other - challenger;
  });
}

/** The case must have passed `checkCase`. */
export function scoreOn({ sides }: EvidenceCase, side: string, { name }: Metric): number {
  return sides[side]!.metrics[name]!;
}

/** The share of a case's rows on which a side ended with a status that `counts`. */
export function shareOfRows(
  { sides, rows = 1 }: EvidenceCase,
  side: string,
  counts: (failure: string) => boolean,
): number {
  const { status, failedRows } = sides[side]!;
  if (!failedRows) return Number(status !== 'ok' && counts(status));
  return (
    Object.entries(failedRows).reduce((sum, [each, times]) => sum + (counts(each) ? times : 0), 0) / rows
  );
}

/** The part of a case that lies in a slice, if any does. Null stands for all cases. `rows` stays the whole group's. */
export function inSlice(evidenceCase: EvidenceCase, slice: string | null): EvidenceCase | undefined {
  if (slice === null || slice === evidenceCase.slice) return evidenceCase;
  const { bySlice = {} } = evidenceCase;
  return Object.hasOwn(bySlice, slice)
    ? { case: evidenceCase.case, rows: evidenceCase.rows, slice, sides: bySlice[slice]! }
    : undefined;
}

/** The guarantee rests on bounded scores taken in case order, so neither is taken on trust. */
export function checkCase(evidenceCase: EvidenceCase, index: number, plan: TrialPlan): void {
  if (evidenceCase.case !== index) {
    throw new MalformedEvidence(`Case ${evidenceCase.case} stands where case ${index} should.`);
  }
  checkScores(evidenceCase.sides, index, plan);
  weighed(evidenceCase, plan.metrics[0]!, () => 0);
  if (evidenceCase.bySlice)
    for (const sides of Object.values(evidenceCase.bySlice)) checkScores(sides, index, plan);
}

function checkScores(sides: EvidenceCase['sides'], index: number, plan: TrialPlan): void {
  for (const side of sidesOf(plan)) {
    const result = sides[side];
    if (!result) throw new MalformedEvidence(`Case ${index} has no result for the ${side}.`);
    for (const { name, min, max } of plan.metrics) {
      const score = result.metrics[name];
      if (typeof score !== 'number') {
        throw new MalformedEvidence(`Case ${index} has no "${name}" for the ${side}.`);
      }
      if (!(score >= min && score <= max)) {
        throw new MalformedEvidence(
          `In case ${index} the ${side}'s "${name}" is ${score}, outside its bounds of ${min} to ${max}.`,
        );
      }
    }
  }
}
