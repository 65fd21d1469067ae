import {
  at,
  Badge,
  CALM_MS,
  Card,
  count,
  counted,
  Empty,
  isUnderway,
  Loaded,
  Page,
  Progress,
  ShortHash,
  to,
  useApi,
  useArena,
  When,
  whileUnderway,
} from '@heldout/console-kit';
import { type Arena, hasFrontier, type Sweep } from '@heldout/contracts';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { PracticeCases } from '../cases/practice-cases';
import { RankingChart, RankingTable } from './ranking';
import { SweepActions } from './sweep-actions';
import { SweepCases } from './sweep-cases';
import { TradeOff } from './trade-off';

const useSweep = (id: string) => useApi<Sweep>(at`/v1/sweeps/${id}`, { everyMs: whileUnderway });

export function SweepPage({ id }: { id: string }) {
  const query = useSweep(id);
  return (
    <Page title="Sweep" under={query.data?.arena} actions={query.data && <SweepActions sweep={query.data} />}>
      <Loaded query={query}>
        {(sweep) => (
          <Results sweep={sweep}>
            {(arena) => (
              <>
                <div className="columns">
                  <Card title="Ranking">
                    <RankingChart sweep={sweep} arena={arena} />
                  </Card>
                  {arena.metrics.length > 1 && <TradeOff sweep={sweep} arena={arena} />}
                </div>
                <Card title="Means">
                  <RankingTable sweep={sweep} arena={arena} />
                </Card>
                <Card title="Case by case">
                  <PracticeCases sweep={sweep} arena={arena} limit={10} />
                </Card>
                {sweep.results.length > 2 && sweep.progress.maxCases > 1 && (
                  <Card title="Scores on each case">
                    <SweepCases sweep={sweep} arena={arena} />
                  </Card>
                )}
              </>
            )}
          </Results>
        )}
      </Loaded>
    </Page>
  );
}

const scrollIntoSight = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });

/** A practice run, beside the form that started it. */
export function SweepInBrief({ id, isOutdated }: { id: string; isOutdated: boolean }) {
  return (
    <div ref={scrollIntoSight}>
      <Card title="Practice" aside={<Link href={to.sweep(id)}>Open the sweep</Link>}>
        {isOutdated && (
          <p role="status">
            <Badge word="outdated" /> <strong>The form has changed since this practice.</strong> Practise
            again to score what it holds now.
          </p>
        )}
        <Loaded query={useSweep(id)}>
          {(sweep) => (
            <Results sweep={sweep}>
              {(arena) => (
                <>
                  <RankingTable sweep={sweep} arena={arena} />
                  <PracticeCases sweep={sweep} arena={arena} limit={3} />
                </>
              )}
            </Results>
          )}
        </Loaded>
      </Card>
    </div>
  );
}

/** A change of config may have renamed a metric since. */
function withMetricsOf({ results }: Sweep, arena: Arena): Arena {
  const wasScored = (metric: string) => metric in results[0]!.means;
  const objectives = arena.policy.objectives?.filter(({ metric }) => wasScored(metric));
  return {
    ...arena,
    metrics: arena.metrics.filter(({ name }) => wasScored(name)),
    policy: { ...arena.policy, objectives },
  };
}

function Results({ sweep, children }: { sweep: Sweep; children: (arena: Arena) => ReactNode }) {
  const query = useArena(sweep.arena, CALM_MS);
  const arena = useMemo(() => query.data && withMetricsOf(sweep, query.data), [sweep, query.data]);
  const { status, progress, cause, seed, champion, createdAt } = sweep;
  const counts =
    status === 'done'
      ? counted(progress.cases, 'practice case')
      : `Only ${count(progress.cases)} of ${counted(progress.maxCases, 'practice case')}`;
  return (
    <>
      <p role="status">
        <Badge word={status} /> {cause}{' '}
        {!isUnderway(sweep) && (
          <>
            {counts}, from the seed <code>{seed}</code>.{' '}
          </>
        )}
        Started <When at={createdAt} />
        {arena && !hasFrontier(arena.policy) && (
          <>
            , under the champion <ShortHash hash={champion} />
            {champion !== arena.champion.id && <strong>, which has since been replaced</strong>}
          </>
        )}
        .
      </p>
      {isUnderway(sweep) && (
        <p>
          <Progress {...progress} />{' '}
          {progress.secondsLeft !== null && (
            <span className="quiet">about {count(progress.secondsLeft)} s left</span>
          )}
        </p>
      )}
      {progress.cases === 0 ? (
        <Empty>No case has been counted.</Empty>
      ) : (
        <Loaded query={query}>
          {() =>
            arena!.metrics.length > 0 ? (
              children(arena!)
            ) : (
              <Empty>The arena has none of this sweep's metrics now. The export has its scores.</Empty>
            )
          }
        </Loaded>
      )}
    </>
  );
}
