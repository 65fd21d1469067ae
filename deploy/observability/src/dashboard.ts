import type { Builder } from '@grafana/grafana-foundation-sdk/cog';
import {
  DashboardBuilder,
  DashboardCursorSync,
  DashboardLinkBuilder,
  DashboardLinkType,
  DatasourceVariableBuilder,
  type Panel,
  QueryVariableBuilder,
  RowBuilder,
  VariableHide,
  VariableRefresh,
  VariableSort,
} from '@grafana/grafana-foundation-sdk/dashboard';

/** A variable, so that the dashboards work in a Grafana whose data sources have other ids. */
export const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };

/** The matchers that apply the dashboard's filters. */
export const ARENA = 'arena=~"$arena"';
export const QUEUE = 'queue=~"$queue"';

const TAG = 'heldout';

interface Layout {
  uid: string;
  title: string;
  from: string;
  /** Panels by the title of their row. They flow from left to right over 24 columns. */
  rows: Record<string, Builder<Panel>[]>;
}

export function dashboard({ uid, title, from, rows }: Layout): DashboardBuilder {
  const builder = new DashboardBuilder(title)
    .uid(uid)
    .tags([TAG])
    .readonly()
    .refresh('30s')
    .time({ from, to: 'now' })
    .tooltip(DashboardCursorSync.Crosshair)
    .link(
      new DashboardLinkBuilder('Heldout').type(DashboardLinkType.Dashboards).tags([TAG]).includeVars(true),
    )
    .withVariable(new DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'))
    .withVariable(filter('team', 'Team', 'label_values(heldout_arena_info, team)').allValue('.+'))
    // With no value of its own, "All" is every option, and so only the chosen teams' arenas or queues.
    .withVariable(filter('arena', 'Arena', 'label_values(heldout_arena_info{team=~"$team"}, arena)'))
    .withVariable(
      filter('queue', 'Queue', 'label_values(heldout_queue_info{team=~"$team|common"}, queue)').hide(
        VariableHide.HideVariable,
      ),
    );

  let id = 0;
  for (const [row, panels] of Object.entries(rows)) {
    builder.withRow(new RowBuilder(row).id(++id));
    for (const panel of panels) builder.withPanel({ build: () => ({ ...panel.build(), id: ++id }) });
  }
  return builder;
}

function filter(name: string, label: string, query: string): QueryVariableBuilder {
  return new QueryVariableBuilder(name)
    .label(label)
    .datasource(DATASOURCE)
    .query(query)
    .refresh(VariableRefresh.OnTimeRangeChanged)
    .sort(VariableSort.AlphabeticalAsc)
    .multi(true)
    .includeAll(true)
    .current({ text: 'All', value: '$__all' });
}
