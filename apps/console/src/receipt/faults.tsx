import { Card, count, counted, Table } from '@heldout/console-kit';
import { type Faults, UNANSWERED } from '@heldout/contracts';

const listed = (counts: Record<string, number>) =>
  Object.entries(counts)
    .map(([kind, rows]) => `${count(rows)} ${kind}`)
    .join(', ') || 'none';

export function FaultsCard({ faults: { sides, rerunsCount, recounts } }: { faults: Faults }) {
  const rows = Object.entries(sides).map(([side, faults]) => ({ side, ...faults }));
  return (
    <Card title="Failures and reruns">
      <Table
        label="Failures and reruns"
        rows={rows}
        columns={[
          { head: 'Side', cell: ({ side }) => side },
          { head: 'Failures', cell: ({ failures }) => listed(failures) },
          { head: 'Run again after', cell: ({ reruns }) => listed(reruns) },
          ...(recounts
            ? [
                {
                  head: 'Faults in recounts',
                  cell: ({ inRecounts = 0 }: (typeof rows)[number]) => count(inRecounts),
                },
              ]
            : []),
        ]}
      />
      <p className="quiet">
        A failure has the worst score.
        {!rerunsCount &&
          ' So do the reruns of the side on trial, since the trial could not rule out that they hid wrong answers.'}
        {rows.some(({ failures }) => UNANSWERED in failures) && ' An unanswered case is a tie.'}
        {recounts && ` In ${counted(recounts, 'recount')}, every call was made again, only to count faults.`}
      </p>
    </Card>
  );
}
