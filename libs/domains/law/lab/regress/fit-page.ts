import { chartPage, htmlTable, type Series, svgChart } from '@heldout/cli-kit';
import { type Column, evaluate, type Formula, type Table } from '@heldout/law';
import { brief, escapedHtml } from '@heldout/wording';
import type { Choice } from './choose';

const MOST_DOTS = 2000;
const CURVE_POINTS = 300;

export function fitPage(table: Table, target: string, formula: Formula, { formulas, isLaw }: Choice): string {
  const observed = table.columns.get(target)!;
  const predicted = evaluate(formula, table);
  const residuals = observed.map((value, row) => value - predicted[row]!);
  const every = Math.ceil(table.rows / MOST_DOTS);
  const dots = (xs: Column, ys: Column): Series => ({
    name: 'rows',
    as: 'dots',
    points: [...xs.keys()].filter((row) => row % every === 0).map((row) => [xs[row]!, ys[row]!]),
  });
  const [only, ...others] = formula.variables;
  const [x, xs] =
    only !== undefined && others.length === 0 ? [only, table.columns.get(only)!] : ['predicted', predicted];
  const low = xs.reduce((a, b) => Math.min(a, b));
  const high = xs.reduce((a, b) => Math.max(a, b));
  const grid = Float64Array.from(
    { length: CURVE_POINTS },
    (_, index) => low + ((high - low) * index) / (CURVE_POINTS - 1),
  );
  const curve =
    xs === predicted ? grid : evaluate(formula, { rows: CURVE_POINTS, columns: new Map([[x, grid]]) });
  const line: Series = {
    name: 'formula',
    as: 'line',
    points: Array.from(grid, (at, index) => [at, curve[index]!]),
  };
  const against = [
    ['predicted', predicted] as const,
    ...formula.variables.map((name) => [name, table.columns.get(name)!] as const),
  ];

  return chartPage(isLaw ? 'A law' : 'No law was found', [
    `<p><code>${escapedHtml(`${target} = ${formula.text}`)}</code></p>`,
    svgChart({ title: 'The fit', x, y: target, series: [dots(xs, observed), line] }),
    ...against.map(([name, column]) =>
      svgChart({
        title: `Residuals against ${name}`,
        x: name,
        y: 'observed less predicted',
        series: [dots(column, residuals)],
      }),
    ),
    htmlTable(
      ['Size', 'Held-out error', 'Formula'],
      formulas.map((each) => [
        `${each.size}${each.isChosen ? ' (chosen)' : ''}`,
        each.heldOutError === null ? 'no value' : brief(each.heldOutError),
        each.formula,
      ]),
    ),
  ]);
}
