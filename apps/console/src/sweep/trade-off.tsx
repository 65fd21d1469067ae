import { Card, Chart, Choice, INK, useChoices, useMetricLabel } from '@heldout/console-kit';
import { scoreEstimate } from '@heldout/summaries';
import * as Plot from '@observablehq/plot';
import { useCallback } from 'react';
import { type SweepProps, useDrawn } from './ranking';

const MOST_NUMBERED = 20;

/** Any metric against any other. A domain lists the parts of its score last, so those are the default. */
export function TradeOff({ sweep, arena }: SweepProps) {
  const { metrics, deterministic } = arena;
  const { drawn, leftOut } = useDrawn({ sweep, arena });
  const label = useMetricLabel();
  const [chosen, choose] = useChoices();
  const names = metrics.map(({ name }) => name);
  const pick = (axis: string, wanted: string, fallback: number) =>
    [chosen.get(axis), wanted].find((name) => name !== null && names.includes(name)) ?? names.at(fallback)!;
  const x = pick('x', 'cost', -1);
  const y = pick('y', 'accuracy', -2);

  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const metric = metrics.find(({ name }) => name === y)!;
      const points = drawn.map((result, index) => {
        const { mean, interval } = scoreEstimate(result, metric, deterministic);
        return {
          name: result.name,
          rank: index + 1,
          x: result.means[x]!,
          y: mean,
          low: mean,
          high: mean,
          ...interval,
        };
      });
      return {
        height: 260,
        marginLeft: 52,
        marginBottom: 38,
        inset: 12,
        grid: true,
        x: { label: label(x), ticks: Math.min(5, width / 100) },
        y: { label: label(y) },
        marks: [
          Plot.ruleX(points, { x: 'x', y1: 'low', y2: 'high', stroke: INK.accent }),
          Plot.dot(points, { x: 'x', y: 'y', fill: INK.accent, r: 4, title: 'name' }),
          Plot.text(points.slice(0, MOST_NUMBERED), { x: 'x', y: 'y', text: 'rank', dx: 11 }),
        ],
      };
    },
    [drawn, metrics, deterministic, label, x, y],
  );

  if (drawn.length === 0) return null;
  return (
    <Card title="Trade-off">
      <div className="row">
        <Choice
          label="Show"
          value={y}
          options={names}
          nameOf={label}
          onChange={(name) => choose({ y: name })}
        />
        <Choice
          label="against"
          value={x}
          options={names}
          nameOf={label}
          onChange={(name) => choose({ x: name })}
        />
      </div>
      <Chart
        options={options}
        summary={`Each strategy's ${y} against its ${x}. The table of means has the figures.`}
        caption={`Each point is a strategy, numbered by its rank.${leftOut}`}
      />
    </Card>
  );
}
