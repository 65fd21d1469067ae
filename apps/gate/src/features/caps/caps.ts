import { type AutoCaps, capsIn, type Metric, type Policy } from '@heldout/contracts';
import { boundsFrom, policyProblems } from '@heldout/decision';
import type { ScoreSheet } from '@heldout/scoring';
import type { ArenaState } from '../../arenas/state/arena-state';

export const CAP_CASES = 100;

/** Caps follow the champion, but not on private cases, where each new one could tell a proposer something about them. */
export function needsCaps({ config, champion, policy, caseSets }: ArenaState, metrics: Metric[]): boolean {
  if (!metrics.some(({ autoCap }) => autoCap)) return false;
  const caps = capsIn(config);
  const followsChampion = !caseSets.cases || caseSets.practiceCases !== undefined;
  const isTooNarrow = policyProblems(policy, metrics, {}).some(({ field }) =>
    /(margin|maxDrop)$/.test(field),
  );
  return !caps || (followsChampion && caps.champion !== champion.id) || isTooNarrow;
}

/** Undefined if the champion gave no score. */
export function capsFrom(sheets: ScoreSheet[], champion: string, policy: Policy): AutoCaps | undefined {
  const scored = sheets.flatMap((sheet) =>
    Array.from({ length: sheet.size }, (_, cell) => cell)
      .filter((cell) => sheet.status(cell) === 'ok')
      .map((cell) => sheet.scores(cell)),
  );
  if (scored.length === 0) return undefined;
  const { metrics } = sheets[0]!.shape;
  const boundsOf = (metric: Metric) =>
    boundsFrom(
      scored.map((scores) => scores[metric.name]!),
      metric,
      metrics,
      policy,
    );
  return {
    champion,
    cases: scored.length,
    metrics: Object.fromEntries(
      metrics.filter(({ autoCap }) => autoCap).map((metric) => [metric.name, boundsOf(metric)]),
    ),
  };
}
