import {
  at,
  Badge,
  Choice,
  count,
  Empty,
  Loaded,
  Pager,
  queryOf,
  useApi,
  useChoices,
  useMetricLabel,
} from '@heldout/console-kit';
import { type Arena, isPairwise, type Sweep, type SweepComparison } from '@heldout/contracts';
import { ranked } from '@heldout/summaries';
import { CaseFilters, useCaseFilter } from './case-filters';
import { CaseText, PracticeSide } from './practice-side';

/** The address's `case`, unless the sweep has no such case. */
export function useCaseCursor({ progress }: Sweep, name = 'case'): number {
  const cursor = Number(useChoices()[0].get(name));
  return Number.isInteger(cursor) && cursor > 0 && cursor < progress.cases ? cursor : 0;
}

/** By default, the best strategy against the champion, or against the first if the champion did not run. */
function useSides(sweep: Sweep, arena: Arena): { base: string; side: string } {
  const [chosen] = useChoices();
  const { results, champion } = sweep;
  const known = (name: string) => results.find((result) => result.name === chosen.get(name));
  const base = (known('base') ?? results.find(({ strategy }) => strategy.id === champion) ?? results[0]!)
    .name;
  const others = [known('side'), results.find(({ name }) => name === 'challenger'), ...ranked(sweep, arena)];
  return { base, side: others.find((result) => result && result.name !== base)?.name ?? base };
}

export function PracticeCases({ sweep, arena, limit }: { sweep: Sweep; arena: Arena; limit: number }) {
  const [, choose] = useChoices();
  const { base, side } = useSides(sweep, arena);
  const names = sweep.results.map(({ name }) => name);
  const isAlone = base === side;
  const metric = arena.metrics[0]!.name;
  const label = useMetricLabel()(metric);
  const query = queryOf({
    base: names.indexOf(base),
    side: names.indexOf(side),
    ...useCaseFilter(),
    cursor: useCaseCursor(sweep),
    limit,
  });
  const comparison = useApi<SweepComparison>(at`/v1/sweeps/${sweep.id}/comparison` + query, {
    version: sweep.progress.cases,
  });
  return (
    <>
      {names.length > 2 && (
        <div className="row">
          <Choice
            label="Compare"
            value={side}
            options={names.filter((name) => name !== base)}
            onChange={(name) => choose({ side: name, case: null })}
          />
          <Choice
            label="with"
            value={base}
            options={names}
            onChange={(name) => choose({ base: name, case: null })}
          />
        </div>
      )}
      <Loaded query={comparison}>
        {({ items, next, counts, slices, cases }) => (
          <>
            {!isAlone && <CaseFilters counts={counts} slices={slices} />}
            {items.length === 0 && <Empty>No case matches.</Empty>}
            <ul className="cases" aria-label="Cases">
              {items.map((row) => (
                <li key={row.case} className="stack tight">
                  <p>
                    {!isAlone && <Badge word={row.result} />} <strong>Case {row.case + 1}</strong>{' '}
                    <span className="quiet">{row.slice}</span>
                  </p>
                  <CaseText row={row} />
                  <div className="sides">
                    {[...new Set([base, side])].map((name) => (
                      <div key={name}>
                        <bdi>{name}</bdi>:{' '}
                        <PracticeSide sweep={sweep.id} row={row} side={name} metric={metric} />
                      </div>
                    ))}
                  </div>
                </li>
              ))}
            </ul>
            <Pager name="case" next={next} more="Later cases" first="First cases" />
            <p className="quiet">
              Scores are of {label}.
              {isPairwise(arena.config) && ' The judge compared each with another run of the champion.'}
              {cases < sweep.progress.cases &&
                ` Only the first ${count(cases)} cases are compared. The export has them all.`}
              {!sweep.traces &&
                ' This sweep ran without traces, so it kept no logs, outputs or text of its cases. “heldout sweep --traces” keeps them.'}
            </p>
          </>
        )}
      </Loaded>
    </>
  );
}
