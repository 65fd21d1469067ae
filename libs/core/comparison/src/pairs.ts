import { ComparisonError } from './comparison-error';
import type { CaseResult } from './types';

/** A side's runs of one case, with NaN for an error. Most cases have one run, which needs no list. */
export type Runs = number | number[] | undefined;

export interface Pair {
  id: string;
  name: string;
  group: string | undefined;
  base: Runs;
  new: Runs;
}

export function pairUp(base: readonly CaseResult[], next: readonly CaseResult[]): Pair[] {
  const pairs = new Map<string, Pair>();
  const enter = (result: CaseResult, side: 'base' | 'new') => {
    if (!['string', 'number'].includes(typeof result.id))
      throw new ComparisonError('Every result needs an id.');
    const id = String(result.id);
    const name = result.label ?? id;
    let pair = pairs.get(id);
    if (!pair) pairs.set(id, (pair = { id, name, group: undefined, base: undefined, new: undefined }));
    // The order of rows must not choose among a case's labels.
    else if (name < pair.name) pair.name = name;
    if (result.group !== undefined) joinGroup(pair, String(result.group));
    if (!result.skipped) pair[side] = withRun(pair[side], scoreOf(result));
  };
  for (const result of base) enter(result, 'base');
  for (const result of next) enter(result, 'new');
  return withLostRepeats([...pairs.values()]);
}

const countOf = (runs: Runs) => (Array.isArray(runs) ? runs.length : Number(runs !== undefined));

/** A case with fewer runs than most of its side, and than the other side gave it, has lost some. They may be its worst. */
function withLostRepeats(pairs: Pair[]): Pair[] {
  for (const [side, other] of [
    ['base', 'new'],
    ['new', 'base'],
  ] as const) {
    const counts = Int32Array.from(pairs, (pair) => countOf(pair[side]))
      .filter(Boolean)
      .sort();
    const usual = counts[counts.length >> 1] ?? 0;
    for (const pair of pairs)
      while (pair[side] !== undefined && countOf(pair[side]) < Math.min(usual, countOf(pair[other])))
        pair[side] = withRun(pair[side], NaN);
  }
  return pairs;
}

/** NaN if it has none. */
export function scoreOf({ id, score, skipped }: CaseResult): number {
  if (score === null || skipped) return NaN;
  if (!['number', 'boolean'].includes(typeof score))
    throw new ComparisonError(`The score of case ${id} must be a number, a boolean or null.`);
  return Number.isFinite(Number(score)) ? Number(score) : NaN;
}

function joinGroup(pair: Pair, group: string): void {
  if ((pair.group ??= group) !== group)
    throw new ComparisonError(`Case ${pair.name} is in two groups: ${pair.group} and ${group}.`);
}

function withRun(runs: Runs, score: number): Runs {
  if (runs === undefined) return score;
  if (typeof runs === 'number') return [runs, score];
  runs.push(score);
  return runs;
}

export const hasError = (runs: Runs): boolean =>
  Array.isArray(runs) ? runs.some(Number.isNaN) : Number.isNaN(runs);

/** The mean of the runs, where one with no score counts as `unknown`. */
export function meanRun(runs: Runs, unknown: number): number {
  if (Array.isArray(runs)) return meanOf(runs.map((run) => meanRun(run, unknown)));
  return runs === undefined || Number.isNaN(runs) ? unknown : runs;
}

/** Adds in order of size, so that the order of rows cannot change even the last bit. */
export function meanOf(values: readonly number[]): number {
  let sum = 0;
  for (const value of Float64Array.from(values).sort()) sum += value;
  return sum / values.length;
}
