import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = 'deploy/observability/grafana/dashboards';

export const DASHBOARDS = readdirSync(FOLDER).map((name) =>
  JSON.parse(readFileSync(join(FOLDER, name), 'utf8')),
);

export const QUERIES = DASHBOARDS.flatMap(({ panels }) => panels).flatMap(({ title, targets = [] }) =>
  targets.map(({ expr, legendFormat }) => ({ title, expr, legendFormat })),
);

/** Fills in a query's variables, as Grafana would. */
export const filledIn = (expr, arena = '.+') =>
  expr
    .replaceAll('$arena', arena)
    .replace(/\$(team|queue)/g, '.+')
    .replace(/\$__(range|rate_interval|interval)/g, '10m');
