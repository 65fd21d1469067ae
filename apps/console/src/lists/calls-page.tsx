import {
  at,
  CALM_MS,
  Card,
  type Column,
  count,
  Empty,
  Loaded,
  Page,
  Pager,
  queryOf,
  Table,
  to,
  useApi,
  useChoices,
  useMe,
  When,
} from '@heldout/console-kit';
import type { Page as PageOf, RunCalls } from '@heldout/contracts';
import { Link } from 'wouter';
import { SinceNote } from './since-note';

const COLUMNS: Column<RunCalls>[] = [
  {
    head: 'Run',
    cell: ({ sweepId, proposalId, name }) =>
      proposalId === null ? (
        <Link href={to.sweep(sweepId!)}>Practice</Link>
      ) : (
        <Link className="breakable" href={to.proposal(proposalId)}>
          Trial of {name ?? proposalId.slice(0, 8)}
        </Link>
      ),
  },
  { head: 'Most calls', isNumber: true, cell: ({ calls }) => count(calls) },
  { head: 'Begun', cell: ({ createdAt }) => <When at={createdAt} /> },
];

export function CallsPage({ name }: { name: string }) {
  const [chosen] = useChoices();
  const query = queryOf({ since: chosen.get('since'), cursor: chosen.get('before'), limit: 20 });
  const runs = useApi<PageOf<RunCalls>>(at`/v1/arenas/${name}/calls` + query, { everyMs: CALM_MS });
  const seesAll = useMe().data?.seesScores;
  return (
    <Page title="Grader calls" under={name}>
      <SinceNote />
      <Card title="By run, newest first">
        <Loaded query={runs}>
          {({ items, next }) => (
            <>
              {items.length > 0 ? (
                <Table label="Runs" columns={COLUMNS} rows={items} />
              ) : (
                <Empty>No run is listed.</Empty>
              )}
              <Pager name="before" next={next} />
            </>
          )}
        </Loaded>
        <p className="quiet">
          A run counts whole. Calls that workers held when it stopped count too, whether or not they were
          made.
          {!seesAll && ' Trials whose scores are hidden from this token are left out.'}
        </p>
      </Card>
    </Page>
  );
}
