import { between, Chart, counted, decimal, Empty, INK, useMetricLabel } from '@heldout/console-kit';
import type { Arena, Reign } from '@heldout/contracts';
import * as Plot from '@observablehq/plot';
import { useCallback } from 'react';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

const TICK_ROOM_PX = 170;

/** Plot's own ticks crowd each other when the span is short, and shrink to a bare ":30". */
function timeAxis(from: number, to: number, width: number): Plot.ScaleOptions {
  const spanMs = to - from;
  const steps = Math.max(1, Math.floor(width / TICK_ROOM_PX) - 1);
  const style: Intl.DateTimeFormatOptions =
    spanMs > DAY_MS
      ? { month: 'short', day: 'numeric' }
      : { timeStyle: spanMs < 10 * MINUTE_MS ? 'medium' : 'short' };
  return {
    type: 'time',
    ticks: Array.from({ length: steps + 1 }, (_, step) => new Date(from + (spanMs * step) / steps)),
    tickFormat: (at: Date) => at.toLocaleString(undefined, style),
    label: null,
    insetLeft: 10,
  };
}

export function ScoreChart({ arena, reigns, height }: { arena: Arena; reigns: Reign[]; height: number }) {
  const { name, direction } = arena.metrics[0]!;
  const metric = useMetricLabel()(name);
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const points = reigns
        .toReversed()
        .flatMap(({ at, score }) => (score ? { ...score, at: new Date(at) } : []));
      const times = points.map(({ at }) => at.getTime());
      // The last reign goes on, so it is drawn a little past its start.
      const end = new Date(
        Math.max(...times) + Math.max((Math.max(...times) - Math.min(...times)) / 5, 1000),
      );
      const steps = [...points, { ...points.at(-1)!, at: end }];
      return {
        height,
        marginLeft: 48,
        marginTop: 26,
        marginRight: 44,
        marginBottom: 36,
        x: timeAxis(Math.min(...times), end.getTime(), width),
        y: {
          grid: true,
          ticks: 4,
          nice: true,
          label: `${direction === 'max' ? '↑' : '↓'} ${metric}`,
          labelArrow: false,
        },
        marks: [
          Plot.areaY(steps, {
            x: 'at',
            y1: 'low',
            y2: 'high',
            curve: 'step-after',
            fill: INK.accent,
            fillOpacity: 0.15,
          }),
          Plot.line(steps, { x: 'at', y: 'mean', curve: 'step-after', stroke: INK.accent }),
          Plot.dot(points, { x: 'at', y: 'mean', fill: INK.accent, r: 4 }),
        ],
      };
    },
    [reigns, height, metric, direction],
  );

  const scored = reigns.flatMap(({ score }) => score ?? []);
  if (scored.length === 0)
    return (
      <Empty>
        {arena.policy.feedback === 'verdict' && arena.budget.trials > 0
          ? 'No score that this token may see.'
          : 'No trial has scored a champion yet.'}
      </Empty>
    );
  const present = reigns[0]!.strategy === arena.champion.id ? reigns[0]!.score : null;
  const latest = present ? `, latest ${decimal(present.mean)} (${between(present)})` : '';
  return (
    <Chart
      options={options}
      summary={`The ${metric} of ${counted(scored.length, 'champion')} over time${latest}.`}
      caption={`The champion's ${metric}${latest}. The band is a 95% interval.`}
    />
  );
}
