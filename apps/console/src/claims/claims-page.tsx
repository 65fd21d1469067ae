import type { Claim, Page as Paged } from '@heldout/contracts';
import { Link } from 'wouter';
import { LIVE_MS, useApi, useArena } from '../api/queries';
import { at } from '../api/request';
import { Badge } from '../parts/badge';
import { Pager, When } from '../parts/bits';
import { Empty, Loaded } from '../parts/loaded';
import { Card, Page } from '../parts/page';
import { type Column, Table } from '../parts/table';
import { to, useChoices } from '../shell/addresses';
import { signed } from '../words/numbers';
import { ProcessMap } from './process-map';
import { titleOf } from './words';

const COLUMNS: Column<Claim>[] = [
  { head: 'Verdict', cell: ({ verdict, status }) => <Badge word={verdict ?? status} /> },
  {
    head: 'Claim',
    cell: (claim) => (
      <div className="wide-cell">
        <Link href={to.claim(claim.id)}>{titleOf(claim)}</Link>
        <div className="quiet">
          {claim.question.metric} {claim.question.direction}
        </div>
      </div>
    ),
  },
  {
    head: 'Effect',
    isNumber: true,
    cell: ({ trial }) => trial && (trial.result ? signed(trial.result.effect.mean) : 'hidden'),
  },
  {
    head: 'Standing',
    cell: ({ review, holder }) =>
      holder ? `with the ${holder}` : review && <Badge word={review.standing} />,
  },
  { head: 'Confidence in it', cell: ({ review }) => review?.confidence.level },
  { head: 'By', cell: ({ by }) => <bdi>{by.name}</bdi> },
  { head: 'When', cell: ({ createdAt }) => <When at={createdAt} /> },
];

export function ClaimsPage({ name }: { name: string }) {
  const [chosen] = useChoices();
  const version = useArena(name, LIVE_MS).data?.head.seq;
  const claims = useApi<Paged<Claim>>(
    at`/v1/arenas/${name}/claims?limit=20&cursor=${chosen.get('before') ?? ''}`,
    { version },
  );
  return (
    <Page title="Claims" under={name}>
      <Card title="The process">
        <ProcessMap arena={name} version={version} />
      </Card>
      <Card title="Every claim">
        <Loaded query={claims}>
          {({ items, next }) => (
            <>
              {items.length > 0 ? (
                <Table label="Claims" columns={COLUMNS} rows={items} />
              ) : (
                <Empty>Nothing has been claimed. “heldout claim” registers a claim.</Empty>
              )}
              <Pager name="before" next={next} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
