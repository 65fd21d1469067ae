import {
  Badge,
  Chart,
  count,
  decimal,
  Empty,
  INK,
  signed,
  Table,
  to,
  useMetricLabel,
} from '@heldout/console-kit';
import type { Claim } from '@heldout/contracts';
import * as Plot from '@observablehq/plot';
import { useCallback } from 'react';
import { Link } from 'wouter';

function runsOf(trial: Claim['trial'], replications: Claim['replications']) {
  const runs = trial ? [trial, ...replications] : [];
  return runs.map((run, index) => ({ ...run, label: index === 0 ? 'Trial' : `Replication ${index}` }));
}

export function Intervals({ claim: { trial, replications, question } }: { claim: Claim }) {
  const { smallestEffect, direction } = question;
  const metric = useMetricLabel()(question.metric);
  const options = useCallback((): Plot.PlotOptions => {
    const shown = runsOf(trial, replications).flatMap(({ label, result }) =>
      result ? { label, ...result.effect } : [],
    );
    const ends = shown.flatMap(({ mean, low, high }) => [low ?? mean, high ?? mean]);
    const reach = 1.05 * Math.max(2.5 * smallestEffect, ...ends.map(Math.abs)) || 1;
    return {
      height: 70 + 36 * shown.length,
      marginLeft: 90,
      marginBottom: 40,
      x: {
        domain: [-reach, reach],
        ticks: 5,
        label: `effect on ${metric}, ${direction} as positive`,
      },
      y: { label: null, domain: shown.map(({ label }) => label) },
      marks: [
        Plot.ruleX([-smallestEffect, smallestEffect], { stroke: INK.second }),
        Plot.ruleX([-smallestEffect / 2, smallestEffect / 2], { stroke: INK.quiet, strokeDasharray: '3 3' }),
        Plot.ruleY(shown, { y: 'label', x1: 'low', x2: 'high', stroke: INK.accent, strokeWidth: 3 }),
        Plot.dot(shown, { y: 'label', x: 'mean', fill: INK.accent, r: 5 }),
      ],
    };
  }, [trial, replications, smallestEffect, metric, direction]);

  if (!trial) return <Empty>No trial has ended.</Empty>;
  return (
    <>
      {trial.result && (
        <Chart
          summary="Each interval against the boundaries of the verdicts. The table has the numbers."
          options={options}
          caption={`Right of the solid lines (±${decimal(smallestEffect)}) is supported, and left of them refuted. Between the dashed ones is no effect.`}
        />
      )}
      <Table
        label="Trials"
        rows={runsOf(trial, replications)}
        columns={[
          { head: 'Receipt', cell: ({ entry, label }) => <Link href={to.receipt(entry)}>{label}</Link> },
          { head: 'Verdict', cell: ({ verdict }) => <Badge word={verdict} /> },
          {
            head: 'Effect',
            isNumber: true,
            cell: ({ result }) => (result ? signed(result.effect.mean) : 'hidden'),
          },
          {
            head: 'Interval',
            isNumber: true,
            cell: ({ result }) => result && `${signed(result.effect.low!)} to ${signed(result.effect.high!)}`,
          },
          { head: 'Cases', isNumber: true, cell: ({ result }) => result && count(result.cases) },
        ]}
      />
    </>
  );
}
