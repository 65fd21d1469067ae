import {
  at,
  Card,
  type Column,
  count,
  counted,
  Empty,
  Figures,
  Loaded,
  percent,
  Table,
  useApi,
} from '@heldout/console-kit';
import type { Arena, Calibration } from '@heldout/contracts';

const share = (value: number | null) => (value === null ? 'none' : percent(value));

const RATES: Column<Calibration['byAxis'][number]>[] = [
  { head: 'Hit rate', isNumber: true, cell: ({ hitRate }) => share(hitRate) },
  { head: 'Confirmed', isNumber: true, cell: ({ confirmed }) => count(confirmed) },
  { head: 'Refuted', isNumber: true, cell: ({ refuted }) => count(refuted) },
  { head: 'Inconclusive', isNumber: true, cell: ({ inconclusive }) => count(inconclusive) },
  { head: 'Size error', isNumber: true, cell: ({ meanSizeError }) => share(meanSizeError) },
];

export function CalibrationCard({ arena: { name, head } }: { arena: Arena }) {
  const query = useApi<Calibration>(at`/v1/arenas/${name}/calibration`, { version: head.seq });
  return (
    <Card title="Calibration">
      <Loaded query={query}>
        {(calibration) => (
          <>
            {calibration.byObjective.length > 0 ? (
              <Rates {...calibration} />
            ) : (
              calibration.hidden + calibration.measured === 0 && (
                <Empty>No hypothesis has said what it expects.</Empty>
              )
            )}
            {calibration.measured > 0 && (
              <p>
                Left out: {counted(calibration.measured, 'expectation')} that the search had already measured.
              </p>
            )}
            {calibration.hidden > 0 && (
              <p>
                This arena hides the outcome of {counted(calibration.hidden, 'prediction')} from this token.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Rates({ overall, byProposer, byObjective, byAxis }: Calibration) {
  return (
    <>
      <Figures items={RATES.map(({ head, cell }) => [head, cell({ ...overall, name: null }, 0)])} />
      <p className="quiet">
        The hit rate is the confirmed share of the predictions that were decided. Size error is the mean
        distance between the expected change and the real one, as a share of the parent's score.
      </p>
      {Object.entries({ Proposer: byProposer, Objective: byObjective, Axis: byAxis }).map(([head, rows]) => (
        <div key={head} className="tall rates">
          <Table
            label={`Hit rates by ${head.toLowerCase()}`}
            rows={rows}
            columns={[
              { head, cell: ({ name }) => name ?? <span className="quiet">none given</span> },
              ...RATES,
            ]}
          />
        </div>
      ))}
    </>
  );
}
