import { Card, count, counted, signed, Table } from '@heldout/console-kit';
import { EARLIER, type Faults, UNANSWERED } from '@heldout/contracts';

const listed = (counts: Record<string, number>) =>
  Object.entries(counts)
    .map(([kind, rows]) => `${count(rows)} ${kind}`)
    .join(', ') || 'none';

export function FaultsCard({ faults }: { faults: Faults }) {
  const { sides, rerunsCount, recounts, gainWithReruns, isRecountUnpaid } = faults;
  const rows = Object.entries(sides).map(([side, counts]) => ({ side, ...counts }));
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
        {gainWithReruns !== undefined && ` With them counted, the gain is ${signed(gainWithReruns)}.`}
        {rows.some(({ failures }) => UNANSWERED in failures) && ' An unanswered case is a tie.'}
        {rows.some(({ reruns }) => Object.keys(reruns).some((kind) => kind.startsWith(EARLIER))) &&
          ' Faults of its earlier trials count too, since a cache may hold the answers that followed them.'}
        {recounts && ` In ${counted(recounts, 'recount')}, every call was made again, only to count faults.`}
        {isRecountUnpaid && ' A recount was due, and maxEvaluations left too few calls for it.'}
      </p>
    </Card>
  );
}
