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
  Table,
  useApi,
  usePageOf,
  When,
} from '@heldout/console-kit';
import { type CaseRole, type CaseSet, casesIn, type Page as PageOf } from '@heldout/contracts';

const ROLES: Record<CaseRole, string> = {
  cases: 'private',
  practiceCases: 'practice',
  reserveCases: 'reserve',
};

const statusOf = ({ role, status }: CaseSet) =>
  status === 'in-use' ? (role === 'reserveCases' ? 'unused' : 'in use') : status;

const COLUMNS: Column<CaseSet>[] = [
  { head: 'Set', cell: ({ name }) => <bdi>{name}</bdi> },
  { head: 'Role', cell: ({ role }) => ROLES[role] },
  { head: 'Status', cell: (set) => <span className="tag">{statusOf(set)}</span> },
  { head: 'Cases', isNumber: true, cell: (set) => count(casesIn(set)) },
  { head: 'Trials', isNumber: true, cell: ({ trials }) => count(trials) },
  { head: 'Promotions', isNumber: true, cell: ({ promotions }) => count(promotions) },
  { head: 'Loaded', cell: ({ createdAt }) => <When at={createdAt} /> },
];

export function SetsPage({ name }: { name: string }) {
  const sets = useApi<PageOf<CaseSet>>(at`/v1/arenas/${name}/case-sets`, { everyMs: CALM_MS });
  return (
    <Page title="Case sets" under={name}>
      <Card title="Newest first">
        <Loaded query={sets}>{({ items }) => <Sets sets={items} />}</Loaded>
        <p className="quiet">
          Sets with cases in common share their wear. <code>heldout plan</code> measures what a set can still
          detect.
        </p>
      </Card>
    </Page>
  );
}

function Sets({ sets }: { sets: CaseSet[] }) {
  const { items, next } = usePageOf(sets, 'before', 20);
  if (items.length === 0) return <Empty>This arena has no set. Its cases are made from fresh seeds.</Empty>;
  return (
    <>
      <Table label="Case sets" columns={COLUMNS} rows={items} />
      <Pager name="before" next={next} />
    </>
  );
}
