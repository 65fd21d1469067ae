import { type Arena, hasFrontier, type Sweep } from '@heldout/contracts';
import { type Estimate, gainEstimate, hasScores, markOf, ranked, scoreEstimate } from '@heldout/summaries';
import { brief, counted, decimal, figure, signed, table } from '@heldout/wording';

export function describeSweep(sweep: Sweep, arena: Arena): string {
  const cases = `${counted(sweep.progress.cases, 'practice case')}, seed ${sweep.seed}`;
  const note = `${cases}${arena.deterministic ? '' : '; ± covers an approximate 95% interval'}. Sweep ${sweep.id}`;
  return hasFrontier(arena.policy)
    ? `${designTable(sweep, arena)}\nPlaces are within this sweep. ${note}`
    : `${rankingTable(sweep, arena)}\n${note}`;
}

function rankingTable(sweep: Sweep, arena: Arena): string {
  const { metrics, deterministic } = arena;
  const head = [
    'rank',
    'strategy',
    ...metrics.map(({ name }) => name),
    `gain over ${sweep.results[0]!.name}`,
    'failures',
  ];
  const rows = ranked(sweep, arena).map((result, rank) => {
    const gain = gainEstimate(result, metrics[0]!, deterministic);
    return [
      rank + 1,
      result.name,
      ...metrics.map((metric) =>
        metric.name in result.means
          ? shown(scoreEstimate(result, metric, deterministic), decimal, decimal)
          : '',
      ),
      gain ? shown(gain, signed, decimal) : '',
      result.failures,
    ];
  });
  return table(head, rows);
}

function designTable(sweep: Sweep, arena: Arena): string {
  const { metrics, deterministic } = arena;
  const rows = ranked(sweep, arena).map((result) => [
    result.name,
    markOf(result)!,
    ...metrics.map((metric) =>
      hasScores(result) ? shown(scoreEstimate(result, metric, deterministic), figure, brief) : '',
    ),
  ]);
  return table(['strategy', 'place', ...metrics.map(({ name }) => name)], rows);
}

type Format = (value: number) => string;

/** One number must do for both ends, so it is the further. */
function shown({ mean, interval }: Estimate, showMean: Format, showReach: Format): string {
  return (
    showMean(mean) + (interval ? ` ±${showReach(Math.max(mean - interval.low, interval.high - mean))}` : '')
  );
}
