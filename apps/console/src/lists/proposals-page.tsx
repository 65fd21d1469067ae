import {
  at,
  CALM_MS,
  Card,
  type ChipOption,
  Chips,
  Empty,
  Loaded,
  Page,
  Pager,
  queryOf,
  useApi,
  useChoices,
} from '@heldout/console-kit';
import type { Page as PageOf, Proposal, ProposalStatus } from '@heldout/contracts';
import { ProposalTable } from '../arena/proposal-table';
import { SinceNote } from './since-note';

const STATUSES: ProposalStatus[] = ['queued', 'running', 'decided', 'failed', 'cancelled'];

export function ProposalsPage({ name }: { name: string }) {
  const [chosen, choose] = useChoices();
  const status = chosen.get('status');
  const query = queryOf({ status, since: chosen.get('since'), cursor: chosen.get('before'), limit: 20 });
  const proposals = useApi<PageOf<Proposal>>(at`/v1/arenas/${name}/proposals` + query, { everyMs: CALM_MS });
  // Only what has ended has a time to compare.
  const chips = (
    <Chips
      options={[[null, 'all'], ...STATUSES.map((each): ChipOption => [each, each])]}
      value={status}
      onChange={(next) =>
        choose({
          status: next,
          before: null,
          ...(!['decided', 'failed', 'cancelled'].includes(next ?? '') && { since: null }),
        })
      }
    />
  );
  return (
    <Page title="Proposals" under={name}>
      <SinceNote />
      <Card title="Newest first" aside={chips}>
        <Loaded query={proposals}>
          {({ items, next }) => (
            <>
              {items.length > 0 ? (
                <ProposalTable label="Proposals" rows={items} />
              ) : (
                <Empty>No proposal matches.</Empty>
              )}
              <Pager name="before" next={next} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
