import { escapedHtml } from '@heldout/wording';
import { pageStart } from './page-start';

const WIDTH = 460;
const MARGIN = { left: 64, right: 14, top: 10, bottom: 42 };
const TICKS = 5;

const STYLE = `
:root { color-scheme: light dark; --quiet: light-dark(#565e6d, #a3abba); --line: light-dark(#dde0e6, #2f3542); }
body { max-width: 64rem; margin: 1.5rem auto; padding: 0 1rem; font: 0.9375rem/1.5 system-ui, sans-serif; }
code, td:last-child { overflow-wrap: anywhere; } table { border-collapse: collapse; margin: 1rem 0; }
th, td { padding: 0.25rem 1rem 0.25rem 0; border-bottom: 1px solid var(--line); text-align: left; }
figure { display: inline-block; width: min(100%, 30rem); margin: 0.5rem 1rem 0.5rem 0; vertical-align: top; }
figcaption span { display: inline-block; margin-right: 1rem; } text { fill: var(--quiet); font-size: 12px; } .grid { stroke: var(--line); }
.ink0 { color: light-dark(#1f5fc4, #7fb0ff); } .ink1 { color: light-dark(#b45309, #fbbf6b); }
.ink2 { color: light-dark(#0d6636, #74dba0); } .ink3 { color: light-dark(#8b2fa8, #dba0f0); } .ink4 { color: var(--quiet); }
circle { fill: currentColor; fill-opacity: 0.7; } polyline { fill: none; stroke: currentColor; stroke-width: 2; }
`;

export interface Series {
  name: string;
  as: 'dots' | 'line';
  points: (readonly [x: number, y: number])[];
}

export interface ChartTerms {
  title: string;
  x: string;
  y: string;
  /** Up to five. */
  series: Series[];
  /** Both axes have one scale. */
  isSquare?: boolean;
}

/** A page that runs no script. `title` is ours, and `parts` are HTML. */
export const chartPage = (title: string, parts: string[]): string =>
  `${pageStart(title, STYLE)}\n<h1>${title}</h1>\n${parts.join('\n')}\n</body>\n</html>\n`;

export function htmlTable(head: string[], rows: string[][]): string {
  const row = (cells: string[], tag: string) =>
    `<tr>${cells.map((cell) => `<${tag}>${escapedHtml(cell)}</${tag}>`).join('')}</tr>`;
  return `<table>${row(head, 'th')}${rows.map((cells) => row(cells, 'td')).join('')}</table>`;
}

export function svgChart({ title, x, y, series, isSquare }: ChartTerms): string {
  const drawn = series.map((each) => ({
    ...each,
    points: each.points.filter((point) => point.every(Number.isFinite)),
  }));
  const points = drawn.flatMap((each) => each.points);
  const height = isSquare ? WIDTH - MARGIN.left - MARGIN.right + MARGIN.top + MARGIN.bottom : 300;
  const valuesOn = (side: 0 | 1) => (isSquare ? points.flat() : points.map((point) => point[side]));
  const across = axisOf(valuesOn(0), MARGIN.left, WIDTH - MARGIN.right);
  const up = axisOf(valuesOn(1), height - MARGIN.bottom, MARGIN.top);

  const marks = drawn.map(({ as, points: own }, ink) => {
    const placed = own.map((point) => [across.place(point[0]), up.place(point[1])] as const);
    const shapes =
      as === 'line'
        ? `<polyline points="${placed.join(' ')}"/>`
        : placed
            .map(([left, top]) => `<circle cx="${left}" cy="${top}" r="${placed.length > 50 ? 2 : 4}"/>`)
            .join('');
    return `<g class="ink${ink}">${shapes}</g>`;
  });
  const grid = [
    ...across.ticks.map(
      (tick) =>
        `<path class="grid" d="M${across.place(tick)} ${MARGIN.top}V${height - MARGIN.bottom}"/><text x="${across.place(tick)}" y="${height - MARGIN.bottom + 16}" text-anchor="middle">${tick}</text>`,
    ),
    ...up.ticks.map(
      (tick) =>
        `<path class="grid" d="M${MARGIN.left} ${up.place(tick)}H${WIDTH - MARGIN.right}"/><text x="${MARGIN.left - 6}" y="${up.place(tick)}" dy="4" text-anchor="end">${tick}</text>`,
    ),
  ];
  const labels = `<text x="${(WIDTH + MARGIN.left) / 2}" y="${height - 6}" text-anchor="middle">${escapedHtml(x)}</text><text transform="translate(12 ${(height - MARGIN.bottom) / 2}) rotate(-90)" text-anchor="middle">${escapedHtml(y)}</text>`;
  const legend = drawn.map(
    ({ name, as }, ink) =>
      `<span class="ink${ink}">${as === 'line' ? '━' : '●'}&nbsp;${escapedHtml(name)}</span>`,
  );
  return `<figure><h3>${escapedHtml(title)}</h3><svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${escapedHtml(title)}">${grid.join('')}${labels}${marks.join('')}</svg><figcaption>${legend.join(' ')}</figcaption></figure>`;
}

/** From `start` to `end` on the page, with ticks at round numbers. */
function axisOf(values: number[], start: number, end: number) {
  const [least, most] =
    values.length > 0
      ? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]
      : [0, 1];
  const rough = Math.max(most - least, Math.abs(most) * 1e-9) / TICKS || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough)!;
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    place: (value: number) => Number((start + ((end - start) * (value / step - first)) / steps).toFixed(1)),
  };
}
