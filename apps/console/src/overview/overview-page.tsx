import {
  CALM_MS,
  Card,
  count,
  Empty,
  Fault,
  Figures,
  Loaded,
  Page,
  Pager,
  queryOf,
  useApi,
  useChoices,
} from '@heldout/console-kit';
import type { Arena, Fleet, Page as PageOf } from '@heldout/contracts';
import { Link } from 'wouter';
import { SinceCard } from '../digest/since-card';
import { ArenaCard } from './arena-card';

const WAITING = ['waiting', 'prioritized', 'delayed'];

export function OverviewPage() {
  const [chosen] = useChoices();
  const archived = chosen.has('archived');
  const query = queryOf({ archived, cursor: chosen.get('after'), limit: 12 });
  const arenas = useApi<PageOf<Arena>>(`/v1/arenas${query}`, { everyMs: CALM_MS });
  const fleet = useApi<Fleet>('/v1/fleet', { everyMs: CALM_MS });
  return (
    <Page
      title={archived ? 'Archived arenas' : 'Overview'}
      actions={
        <Link href={archived ? '/' : '/?archived'}>{archived ? 'Open arenas' : 'Archived arenas'}</Link>
      }
    >
      {!archived && !!arenas.data?.items.length && (
        <SinceCard
          arenas={arenas.data.items}
          isOverview
          hasMore={arenas.data.next !== null || chosen.has('after')}
        />
      )}
      <Card title="Workers">
        <Loaded query={fleet}>{(state) => <FleetFigures {...state} />}</Loaded>
      </Card>
      <Loaded query={arenas}>
        {({ items, next }) => (
          <>
            {items.length === 0 && (
              <Empty>This token reaches no {archived ? 'archived' : 'open'} arena.</Empty>
            )}
            <div className="columns">
              {items
                .toSorted((a, b) => Number(b.head.seq > 0) - Number(a.head.seq > 0))
                .map((arena) => (
                  <ArenaCard key={arena.name} arena={arena} />
                ))}
            </div>
            <Pager name="after" next={next} more="More arenas" first="First arenas" />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function FleetFigures({ workers, queues, queuesInUse }: Fleet) {
  const shardQueues = queues.filter(({ name }) => queuesInUse.includes(name));
  const jobsIn = (states: string[], among = shardQueues) =>
    among.flatMap(({ jobs }) => states.map((state) => jobs[state] ?? 0)).reduce((sum, jobs) => sum + jobs, 0);
  const unserved = shardQueues.filter(
    (queue) => jobsIn(WAITING, [queue]) > 0 && !workers.some((worker) => worker.queues.includes(queue.name)),
  );
  return (
    <>
      <Figures
        items={[
          ['Live workers', workers.length],
          ['Threads', workers.reduce((sum, { threads }) => sum + threads, 0)],
          ['Shards running', count(jobsIn(['active']))],
          ['Shards waiting', count(jobsIn(WAITING))],
          [
            'Longest wait',
            `${count(Math.max(0, ...shardQueues.map(({ oldestJobSeconds }) => oldestJobSeconds)))} s`,
          ],
        ]}
      />
      {unserved.length > 0 && (
        <Fault error={new Error(`No live worker takes ${unserved.map(({ name }) => name).join(', ')}.`)} />
      )}
    </>
  );
}
