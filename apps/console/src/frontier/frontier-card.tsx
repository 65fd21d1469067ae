import {
  Card,
  Choice,
  count,
  Figures,
  Loaded,
  precise,
  Table,
  to,
  useChoices,
  useMetricLabel,
} from '@heldout/console-kit';
import type { Arena, Frontier, FrontierMember } from '@heldout/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { FrontierPlot } from './frontier-plot';
import { memberName, useFrontier } from './use-frontier';

export function FrontierCards({ arena }: { arena: Arena }) {
  const [chosen, choose] = useChoices();
  const label = useMetricLabel();
  return (
    <Loaded query={useFrontier(arena)}>
      {(frontier) => {
        const { objectives, members } = frontier;
        const names = objectives.map(({ metric }) => metric);
        const pick = (axis: string, usual: number) =>
          objectives.find(({ metric }) => metric === chosen.get(axis)) ?? objectives[usual] ?? objectives[0]!;
        const x = pick('x', 0);
        const y = pick('y', 1);
        return (
          <div className="columns">
            <Card title="Frontier">
              <div className="row">
                <Choice
                  label="Show"
                  value={y.metric}
                  options={names}
                  nameOf={label}
                  onChange={(name) => choose({ y: name })}
                />
                <Choice
                  label="against"
                  value={x.metric}
                  options={names}
                  nameOf={label}
                  onChange={(name) => choose({ x: name })}
                />
              </div>
              <FrontierPlot {...{ arena, frontier, x, y }} height={380} />
            </Card>
            <Card title="Members">
              <FrontierFigures frontier={frontier} />
              {frontier.hypervolume !== null && (
                <p className="quiet">
                  Hypervolume is the space that the members dominate, up to{' '}
                  {objectives
                    .map(({ metric, reference }) => `${label(metric)} ${precise(reference)}`)
                    .join(', ')}
                  .
                </p>
              )}
              {members.length > 0 && <Members frontier={frontier} />}
            </Card>
          </div>
        );
      }}
    </Loaded>
  );
}

export function FrontierInBrief({ arena }: { arena: Arena }) {
  return (
    <Loaded query={useFrontier(arena)}>
      {(frontier) => {
        const [x, y = x] = frontier.objectives;
        return (
          <>
            <FrontierFigures frontier={frontier} />
            <FrontierPlot arena={arena} frontier={frontier} x={x!} y={y!} height={200} />
          </>
        );
      }}
    </Loaded>
  );
}

function FrontierFigures({ frontier: { members, best, hypervolume } }: { frontier: Frontier }) {
  const label = useMetricLabel();
  const unknown = members.some(({ scores }) => !scores) ? 'hidden' : 'not computed';
  const bests = Object.entries(best).map(([metric, { strategy, score }]): [string, ReactNode] => [
    `Best ${label(metric)}`,
    <Link href={to.receipt(members.find((member) => member.strategy.id === strategy)!.receiptId)}>
      {precise(score)}
    </Link>,
  ]);
  return (
    <Figures
      items={[
        ['Members', count(members.length)],
        ...bests,
        ['Hypervolume', hypervolume === null ? unknown : precise(hypervolume)],
      ]}
    />
  );
}

function Members({ frontier: { members, objectives } }: { frontier: Frontier }) {
  const label = useMetricLabel();
  return (
    <div className="tall">
      <Table
        label="Members of the frontier"
        rows={members}
        columns={[
          {
            head: 'Design',
            cell: (member) => <Link href={to.receipt(member.receiptId)}>{memberName(member)}</Link>,
          },
          ...objectives.map(({ metric }) => ({
            head: label(metric),
            isNumber: true,
            cell: ({ scores }: FrontierMember) => (scores ? precise(scores[metric]!) : 'hidden'),
          })),
        ]}
      />
    </div>
  );
}
