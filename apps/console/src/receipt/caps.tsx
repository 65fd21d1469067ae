import { Card, count, decimal, precise, Table, useMetricLabel } from '@heldout/console-kit';
import type { Cap } from '@heldout/contracts';

interface Props {
  caps: Record<string, Cap>;
  /** By side, and then by metric. */
  means: Record<string, Record<string, number>>;
}

export function CapsCard({ caps, means }: Props) {
  const label = useMetricLabel();
  const rows = Object.entries(caps).flatMap(([metric, { min, max, sides }]) =>
    Object.entries(sides).map(([side, effect]) => ({ metric, min, max, side, ...effect })),
  );
  return (
    <Card title="Caps">
      <Table
        label="Caps"
        rows={rows}
        columns={[
          { head: 'Metric', cell: ({ metric }) => label(metric) },
          {
            head: 'Cap',
            cell: ({ min, max }) => <span className="unbroken">{`${precise(min)} to ${precise(max)}`}</span>,
          },
          { head: 'Side', cell: ({ side }) => side },
          { head: 'Scores capped', isNumber: true, cell: ({ capped }) => count(capped) },
          { head: 'Capped mean', isNumber: true, cell: ({ side, metric }) => decimal(means[side]![metric]!) },
          { head: 'Uncapped mean', isNumber: true, cell: ({ uncappedMean }) => decimal(uncappedMean) },
        ]}
      />
      <p className="quiet">
        The rule tests capped scores. A run that failed or timed out has the worst capped score in both means.
      </p>
    </Card>
  );
}
