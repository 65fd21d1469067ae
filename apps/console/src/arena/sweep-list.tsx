import type { Page, SweepSummary } from '@heldout/contracts';
import { Link } from 'wouter';
import { CALM_MS, useApi } from '../api/queries';
import { at } from '../api/request';
import { Pager, When } from '../parts/bits';
import { Empty, Loaded } from '../parts/loaded';
import { Card } from '../parts/page';
import { to, useChoices } from '../shell/addresses';
import { counted } from '../words/numbers';

export function SweepList({ arena }: { arena: string }) {
  const [chosen] = useChoices();
  const sweeps = useApi<Page<SweepSummary>>(
    at`/v1/arenas/${arena}/sweeps?limit=5&cursor=${chosen.get('sweeps') ?? ''}`,
    { everyMs: CALM_MS },
  );
  return (
    <Card title="Sweeps">
      <Loaded query={sweeps}>
        {({ items, next }) => (
          <>
            {items.length === 0 && <Empty>Nobody has practised here.</Empty>}
            <ul className="plain">
              {items.map(({ id, status, progress, createdAt }) => (
                <li key={id}>
                  <Link href={to.sweep(id)}>
                    {counted(progress.maxCases, 'case')}, <When at={createdAt} />
                  </Link>{' '}
                  <span className="tag">{status}</span>
                </li>
              ))}
            </ul>
            <Pager name="sweeps" next={next} more="Older sweeps" first="Newest sweeps" />
          </>
        )}
      </Loaded>
    </Card>
  );
}
