import {
  at,
  Empty,
  isUnderway,
  Loaded,
  Loading,
  Page,
  to,
  useApi,
  useBytes,
  useChoices,
  whileUnderway,
} from '@heldout/console-kit';
import { type Artifact, LIMITS, type Page as Listing, type Sweep, type SweepCase } from '@heldout/contracts';
import { LIFETIME_FORMAT, type LifetimeRecord } from '@heldout/mechanism/lifetime';
import { useMemo } from 'react';
import { Link } from 'wouter';
import { Player } from './player';
import { lifetimeOf } from './ways-in';

export function EpisodePage({ id }: { id: string }) {
  const query = useApi<Sweep>(at`/v1/sweeps/${id}`, { everyMs: whileUnderway });
  const actions = (
    <Link className="button" href={to.sweep(id)}>
      Its sweep
    </Link>
  );
  return (
    <Page title="Replay" under={query.data?.arena} actions={actions}>
      <Loaded query={query}>{(sweep) => (isUnderway(sweep) ? <Loading /> : <Cases sweep={sweep} />)}</Loaded>
    </Page>
  );
}

function Cases({ sweep }: { sweep: Sweep }) {
  const [chosen, choose] = useChoices();
  const query = useApi<Listing<SweepCase>>(
    at`/v1/sweeps/${sweep.id}/cases?limit=${LIMITS.sweepEvaluationsWithArtifacts}`,
    { isFixed: true },
  );
  const side = chosen.get('side') ?? sweep.results[0]!.name;
  const number = chosen.get('case') ?? '1';
  return (
    <Loaded query={query}>
      {({ items }) => {
        const recorded = items.filter((row) => lifetimeOf(row, side));
        const shown = recorded.find((row) => String(row.case + 1) === number);
        if (!shown) return <Empty>This case has no recorded lifetime. {sweep.cause}</Empty>;
        return (
          <>
            <div className="row">
              <label className="inline">
                Practice case
                <select
                  value={number}
                  onChange={({ target }) => choose({ case: target.value, episode: null, step: null })}
                >
                  {recorded.map((row) => (
                    <option key={row.case} value={row.case + 1}>
                      {[row.case + 1, row.slice].join(' ')}
                    </option>
                  ))}
                </select>
              </label>
              <span>
                played by <bdi>{side}</bdi>
              </span>
            </div>
            <Lifetime key={number} artifact={lifetimeOf(shown, side)!} />
          </>
        );
      }}
    </Loaded>
  );
}

/** Any evaluator may give a file this name. */
function recordIn(bytes: ArrayBuffer): LifetimeRecord | undefined {
  try {
    const json = JSON.parse(new TextDecoder().decode(bytes)) as { format?: unknown; episodes?: unknown[] };
    return json.format === LIFETIME_FORMAT && json.episodes?.length ? (json as LifetimeRecord) : undefined;
  } catch {
    return undefined;
  }
}

function Lifetime({ artifact }: { artifact: Artifact }) {
  const query = useBytes(artifact);
  const record = useMemo(() => query.data && recordIn(query.data), [query.data]);
  return (
    <Loaded query={query}>
      {() => (record ? <Player record={record} /> : <Empty>{artifact.name} holds no episode to show.</Empty>)}
    </Loaded>
  );
}
