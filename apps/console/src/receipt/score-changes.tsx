import { type Column, precise, signed, Table, useMetricLabel } from '@heldout/console-kit';
import type { Metric, Scores } from '@heldout/contracts';

interface Props {
  metrics: Metric[];
  scores: Scores;
  /** The scores less the parent's. */
  changes?: Scores | null;
}

export function ScoreChanges({ metrics, scores, changes }: Props) {
  const label = useMetricLabel();
  const columns: Column<Metric>[] = [
    { head: 'Metric', cell: ({ name }) => <div className="breakable">{label(name)}</div> },
    { head: 'Challenger', isNumber: true, cell: ({ name }) => precise(scores[name]!) },
  ];
  const besideParent = (known: Scores): Column<Metric>[] => [
    columns[0]!,
    { head: 'Parent', isNumber: true, cell: ({ name }) => precise(scores[name]! - known[name]!) },
    columns[1]!,
    {
      head: 'Change',
      isNumber: true,
      cell: (metric) => <Change change={known[metric.name]!} metric={metric} />,
    },
  ];
  return (
    <Table
      label="Scores"
      rows={metrics.filter(({ name }) => Object.hasOwn(changes ?? scores, name))}
      columns={changes ? besideParent(changes) : columns}
    />
  );
}

function Change({ change, metric }: { change: number; metric: Metric }) {
  if (change === 0) return 'same';
  const isBetter = change > 0 === (metric.direction === 'max');
  return (
    <>
      {signed(change, precise)} <span className="below-if-narrow">{isBetter ? 'better' : 'worse'}</span>
    </>
  );
}
