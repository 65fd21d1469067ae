import { pageStart } from '@heldout/cli-kit';
import { escapedHtml as escaped } from '@heldout/wording';
import type { Block, Interval, Line } from './document';

const STYLE = `:root { color-scheme: light dark; --ink: light-dark(#1d4fc0, #8fb2ff); --line: light-dark(#d5d9e0, #3a404c); }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
a { color: var(--ink); } h3 { margin-top: 2.5rem; border-top: 1px solid var(--line); padding-top: 1rem; }
table { border-collapse: collapse; width: 100%; } th, td { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--line); text-align: left; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.3rem 1rem; } dt { font-weight: 600; } dd { margin: 0; }
pre { white-space: pre-wrap; font-size: 0.8rem; margin: 0.2rem 0 1rem; } section:target { outline: 2px solid var(--ink); outline-offset: 0.4rem; }
svg { max-width: 100%; font-size: 12px; fill: currentColor; } svg .edge { stroke: gray; stroke-dasharray: 3 3; } svg .span { stroke: var(--ink); stroke-width: 3; }`;

function inline(line: Line): string {
  return line
    .map((span) => {
      if (typeof span === 'string') return escaped(span);
      if ('quoted' in span) return span.quoted && `<q>${escaped(span.quoted)}</q>`;
      return `<a href="#entry-${span.seq}" title="${span.of}">${span.number}</a>`;
    })
    .join('');
}

const CHART = { left: 90, width: 500, row: 22 };

/** It has no scale, since its numbers stand below it with their links. */
function chart(intervals: Interval[], smallestEffect: number): string {
  const reach = Math.max(2.5 * smallestEffect, ...intervals.flatMap(({ low, high }) => [-low, high])) || 1;
  const x = (value: number) => (CHART.left + (CHART.width * (1 + value / reach)) / 2).toFixed(1);
  const height = CHART.row * (intervals.length + 1);
  const edges = [-1, -0.5, 0.5, 1].map((multiple) => x(multiple * smallestEffect));
  const marks = [
    `<text x="${x(-reach)}" y="13">refuted</text><text x="${x(0)}" y="13" text-anchor="middle">no effect</text>`,
    `<text x="${x(reach)}" y="13" text-anchor="end">supported</text>`,
    ...edges.map((at) => `<line class="edge" x1="${at}" x2="${at}" y1="18" y2="${height}"/>`),
    ...intervals.map(({ label, low, mean, high }, index) => {
      const y = CHART.row * (index + 1.5);
      return `<text y="${y + 4}">${label}</text><line class="span" x1="${x(low)}" x2="${x(high)}" y1="${y}" y2="${y}"/><circle cx="${x(mean)}" cy="${y}" r="4"/>`;
    }),
  ];
  const width = CHART.left + CHART.width + 5;
  return `<svg role="img" aria-label="Each interval against the boundaries of the verdicts" width="${width}" viewBox="0 0 ${width} ${height}">${marks.join('')}</svg>`;
}

function render(block: Block): string {
  if ('heading' in block) return `<h${block.level}>${inline(block.heading)}</h${block.level}>`;
  if ('paragraph' in block) return `<p>${inline(block.paragraph)}</p>`;
  if ('facts' in block)
    return `<dl>\n${block.facts.map(([label, value]) => `<dt>${label}</dt><dd>${inline(value)}</dd>\n`).join('')}</dl>`;
  if ('intervals' in block) return chart(block.intervals, block.smallestEffect);
  if ('entry' in block) {
    const { seq, title, text } = block.entry;
    return `<section id="entry-${seq}"><b>${escaped(title)}</b><pre>${escaped(text)}</pre></section>`;
  }
  const rows = block.rows.map(
    (cells) => `<tr>${cells.map((cell) => `<td>${inline(cell)}</td>`).join('')}</tr>\n`,
  );
  return `<table>\n<tr>${block.head.map((name) => `<th>${name}</th>`).join('')}</tr>\n${rows.join('')}</table>`;
}

export function toHtml(blocks: Block[]): string {
  return `${pageStart('Heldout report', STYLE)}
${blocks.map(render).join('\n')}
</body>
</html>
`;
}
