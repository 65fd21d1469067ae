import {
  Badge,
  between,
  Chart,
  clipped,
  type Column,
  count,
  counted,
  decimal,
  Empty,
  INK,
  precise,
  signed,
  Table,
  useMetricLabel,
} from '@heldout/console-kit';
import { type Arena, hasFrontier, type Sweep } from '@heldout/contracts';
import {
  type Estimate,
  gainEstimate,
  hasScores,
  markOf,
  mayWin,
  ranked,
  type RankedResult,
  scoreEstimate,
} from '@heldout/summaries';
import * as Plot from '@observablehq/plot';
import { useCallback, useMemo } from 'react';

const MOST_DRAWN = 20;

export interface SweepProps {
  sweep: Sweep;
  arena: Arena;
}

/** An infeasible or failed design can have the worst bounds, which would flatten every plot. They come last in the ranking. */
export function useDrawn({ sweep, arena }: SweepProps): { drawn: RankedResult[]; leftOut: string } {
  const drawn = useMemo(() => ranked(sweep, arena).filter(mayWin), [sweep, arena]);
  const others = sweep.results.length - drawn.length;
  return {
    drawn,
    leftOut: others > 0 ? ` Not drawn: ${counted(others, 'infeasible or failed design')}.` : '',
  };
}

export function RankingChart({ sweep, arena }: SweepProps) {
  const { drawn, leftOut } = useDrawn({ sweep, arena });
  const { deterministic } = arena;
  const metric = arena.metrics[0]!;
  const label = useMetricLabel()(metric.name);
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const letters = Math.floor(width / 7.5);
      const rows = drawn.slice(0, MOST_DRAWN).map((result, index) => {
        const { mean, interval } = scoreEstimate(result, metric, deterministic);
        return {
          label: `${index + 1}. ${clipped(result.name, letters)}`,
          mean,
          low: mean,
          high: mean,
          ...interval,
        };
      });
      return {
        height: 56 + 34 * rows.length,
        marginLeft: 16,
        marginBottom: 38,
        x: { label, grid: true, nice: true, ticks: 4 },
        y: { label: null, domain: rows.map((row) => row.label), axis: null },
        marks: [
          Plot.text(rows, {
            y: 'label',
            text: 'label',
            frameAnchor: 'left',
            dy: -13,
            fill: 'currentColor',
            stroke: INK.paper,
          }),
          Plot.ruleY(rows, { y: 'label', x1: 'low', x2: 'high', stroke: INK.accent, strokeWidth: 2 }),
          Plot.dot(rows, { y: 'label', x: 'mean', fill: INK.accent, r: 4 }),
        ],
      };
    },
    [drawn, metric, label, deterministic],
  );
  if (drawn.length === 0) return <Empty>No design of this sweep is feasible.</Empty>;
  const caption = [
    drawn.length > MOST_DRAWN && `These are the first ${MOST_DRAWN}.`,
    deterministic
      ? 'Scores here never vary.'
      : 'The lines are approximate 95% intervals. The best of many is flattered.',
    'Only a trial gives a verdict.',
  ];
  return (
    <Chart
      options={options}
      summary={`Strategies by ${label}. The first is ${drawn[0]!.name}.`}
      caption={caption.filter(Boolean).join(' ') + leftOut}
    />
  );
}

function Estimated({
  estimate: { mean, interval },
  show,
}: {
  estimate: Estimate;
  show: (value: number) => string;
}) {
  return (
    <>
      {show(mean)}
      {interval && <div className="quiet">{between(interval, show)}</div>}
    </>
  );
}

export function RankingTable({ sweep, arena }: SweepProps) {
  const { metrics, deterministic } = arena;
  const label = useMetricLabel();
  const isFrontier = hasFrontier(arena.policy);
  const place: Column<RankedResult> = { head: 'Place', cell: (result) => <Badge word={markOf(result)!} /> };
  const beside: Column<RankedResult>[] = [
    {
      head: `Gain over ${clipped(sweep.results[0]!.name, 20)}`,
      isNumber: true,
      cell: (result) => {
        const gain = gainEstimate(result, metrics[0]!, deterministic);
        return gain && <Estimated estimate={gain} show={(value) => signed(value)} />;
      },
    },
    { head: 'Failures', isNumber: true, cell: ({ failures }) => count(failures) },
  ];
  return (
    <Table
      label="Strategies, the best first"
      rows={ranked(sweep, arena)}
      columns={[
        { head: 'Rank', isNumber: true, cell: (_, index) => index + 1 },
        {
          head: 'Strategy',
          cell: ({ name, strategy }) => (
            <div className="strategy-cell">
              {name}{' '}
              {!isFrontier && strategy.id === sweep.champion && name !== 'champion' && (
                <span className="tag">champion</span>
              )}
            </div>
          ),
        },
        ...(isFrontier ? [place] : []),
        ...metrics.map((metric) => ({
          head: label(metric.name),
          isNumber: true,
          cell: (result: RankedResult) =>
            hasScores(result) && (
              <Estimated
                estimate={scoreEstimate(result, metric, deterministic)}
                show={isFrontier ? precise : decimal}
              />
            ),
        })),
        ...(isFrontier ? [] : beside),
      ]}
    />
  );
}
