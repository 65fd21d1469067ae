import type { EvidenceCase, Metric, Recount, SideResult } from '@heldout/contracts';
import { timesCapped, uncappedScore } from './caps';
import { sumOfKept } from './kept';
import { addCounts } from './row-counts';
import { addTo, emptySum, meanOf } from './sum';

/**
 * The one case that a group of rows makes. Rows of a group tend to gain or lose together, so a bet on each would
 * count the same luck several times. A bet on their mean counts it once.
 */
export function groupCase(
  index: number,
  rows: readonly EvidenceCase[],
  metrics: readonly Metric[],
): EvidenceCase {
  if (rows.length === 1) return { ...rows[0]!, case: index };
  const slices = [...new Set(rows.map(({ slice }) => slice))];
  const group = { case: index, sides: sidesOver(rows, metrics), rows: rows.length };
  if (slices.length === 1) return { ...group, slice: slices[0]! };

  const rowsIn = (name: string) => rows.filter(({ slice }) => slice === name);
  const parts = slices
    .filter((slice) => slice !== null)
    .map((slice) => [slice, sidesOver(rowsIn(slice), metrics)] as const);
  return { ...group, slice: null, bySlice: Object.fromEntries(parts) };
}

function sidesOver(rows: readonly EvidenceCase[], metrics: readonly Metric[]): EvidenceCase['sides'] {
  const resultsOf = (side: string) => rows.map(({ sides }) => sides[side]!);
  return Object.fromEntries(
    Object.keys(rows[0]!.sides).map((side) => [side, groupResult(resultsOf(side), metrics)]),
  );
}

function groupResult(results: SideResult[], metrics: readonly Metric[]): SideResult {
  const group = meanResult(results, metrics);
  for (const field of ['reruns', 'echoes'] as const)
    if (results.some((result) => result[field]))
      group[field] = addCounts(results.map((result) => result[field]));
  for (const [kind, turns] of results.flatMap((result) => Object.entries(result.turns ?? {})))
    ((group.turns ??= {})[kind] ??= []).push(...turns);
  if (results[0]!.recounts)
    group.recounts = results[0]!.recounts.map((_, pass) =>
      groupRecount(
        results.map(({ recounts }) => recounts![pass]!),
        metrics,
      ),
    );
  const kept = sumOfKept(results);
  if (kept) group.kept = kept;
  if (results.some(({ judged }) => judged)) group.judged = results.flatMap(({ judged = [] }) => judged);
  if (results.some(({ withoutReruns }) => withoutReruns))
    group.withoutReruns = meanResult(
      results.map((result) => result.withoutReruns ?? result),
      metrics,
    );
  return group;
}

function groupRecount(recounts: Recount[], metrics: readonly Metric[]): Recount {
  const results = recounts.map((recount) => ({ status: 'ok', metrics: recount.metrics }));
  return {
    faults: addCounts(recounts.map(({ faults }) => faults)),
    metrics: meanResult(results, metrics).metrics,
  };
}

/** One infeasible row rules a design out, so no other failure may stand in front of it. */
function failuresOf(results: SideResult[]): Pick<SideResult, 'status' | 'failedRows'> {
  const failures = results.map(({ status }) => status).filter((status) => status !== 'ok');
  if (failures.length === 0) return { status: 'ok' };
  const failedRows = addCounts(failures.map((status) => ({ [status]: 1 })));
  return { status: failures.includes('infeasible') ? 'infeasible' : failures[0]!, failedRows };
}

function meanResult(results: SideResult[], metrics: readonly Metric[]): SideResult {
  const mean = (read: (result: SideResult) => number, min = -Infinity, max = Infinity) => {
    const sum = emptySum();
    for (const result of results) addTo(sum, read(result));
    return meanOf(sum, results.length, min, max);
  };
  const group: SideResult = { ...failuresOf(results), metrics: {} };
  for (const { name, min, max } of metrics) {
    group.metrics[name] = mean((result) => result.metrics[name]!, min, max);
    const capped = results.reduce((count, result) => count + timesCapped(result, name), 0);
    if (capped === 0) continue;
    group.uncapped = { ...group.uncapped, [name]: mean((result) => uncappedScore(result, name)) };
    group.cappedRows = { ...group.cappedRows, [name]: capped };
  }
  return group;
}

/** Rows under one case's number are its repeats, and make one case as a group's rows do. */
export function withRepeatsJoined(
  rows: EvidenceCase[],
  repeats: number,
  metrics: readonly Metric[],
): EvidenceCase[] {
  if (repeats === 1) return rows;
  return Array.from({ length: rows.length / repeats }, (_, at) =>
    groupCase(rows[at * repeats]!.case, rows.slice(at * repeats, (at + 1) * repeats), metrics),
  );
}
