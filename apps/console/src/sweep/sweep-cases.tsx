import { at, count, decimal, Loaded, Pager, Table, useApi } from '@heldout/console-kit';
import type { Arena, Page, Sweep, SweepCase } from '@heldout/contracts';
import { ranked } from '@heldout/summaries';
import { useCaseCursor } from '../cases/practice-cases';

const MOST_SIDES = 8;

/** The scores of the best strategies, side by side. */
export function SweepCases({ sweep, arena }: { sweep: Sweep; arena: Arena }) {
  const cases = useApi<Page<SweepCase>>(
    at`/v1/sweeps/${sweep.id}/cases?limit=10&cursor=${useCaseCursor(sweep, 'row')}`,
    {
      version: sweep.progress.cases,
    },
  );
  const metric = arena.metrics[0]!.name;
  const best = ranked(sweep, arena).slice(0, MOST_SIDES);
  const scoreOf = ({ metrics, status }: SweepCase['sides'][string]) =>
    decimal(metrics[metric]!) + (status === 'ok' ? '' : ` ${status}`);
  return (
    <Loaded query={cases}>
      {({ items, next }) => (
        <>
          <Table
            label={`The ${metric} on each case`}
            rows={items}
            columns={[
              { head: 'Case', isNumber: true, cell: (row) => row.case + 1 },
              { head: 'Slice', cell: ({ slice }) => slice },
              ...best.map(({ name }) => ({
                head: name,
                cell: (row: SweepCase) => scoreOf(row.sides[name]!),
              })),
            ]}
          />
          {sweep.results.length > MOST_SIDES && (
            <p className="quiet">
              These are the best {MOST_SIDES} of {count(sweep.results.length)}. The export has them all.
            </p>
          )}
          <Pager name="row" next={next} more="Later rows" first="First rows" />
        </>
      )}
    </Loaded>
  );
}
