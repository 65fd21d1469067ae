import { Chart, counted, Empty, Fault, INK, precise, to, useMetricLabel } from '@heldout/console-kit';
import type { Arena, Frontier, SettledObjective } from '@heldout/contracts';
import * as Plot from '@observablehq/plot';
import { useCallback, useMemo } from 'react';
import { useLineage } from '../api/lineage';
import { type Design, designsOf, isUnscored, staircaseOf } from './points';

/** Members are always drawn, and other designs from this many of the ledger's latest entries. */
const RECENT_ENTRIES = 1500;
const LOG_SCALE_RATIO = 30;

interface Props {
  arena: Arena;
  frontier: Frontier;
  x: SettledObjective;
  y: SettledObjective;
  height: number;
}

function axisOf(
  { metric, direction }: SettledObjective,
  designs: Design[],
  ticks: number,
  label: string,
): Plot.ScaleOptions {
  const values = designs.map(({ scores }) => scores[metric]!);
  const least = Math.min(...values);
  const isLog = least > 0 && Math.max(...values) > LOG_SCALE_RATIO * least;
  return {
    type: isLog ? 'log' : 'linear',
    label: `${label}, ${direction === 'max' ? 'higher' : 'lower'} is better${isLog ? ', log scale' : ''}`,
    labelArrow: false,
    ticks,
    tickFormat: isLog ? ',~g' : undefined,
  };
}

export function FrontierPlot({ arena, frontier, x, y, height }: Props) {
  const { seq } = arena.head;
  const label = useMetricLabel();
  const { data: lineage, error } = useLineage(
    arena.name,
    seq > RECENT_ENTRIES ? seq - RECENT_ENTRIES : undefined,
  );
  const all = useMemo(() => designsOf(frontier, lineage), [frontier, lineage]);
  const designs = useMemo(
    () => all.filter((design) => !isUnscored(design, arena.metrics)),
    [all, arena.metrics],
  );
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const place = {
        x: ({ scores }: Design) => scores[x.metric],
        y: ({ scores }: Design) => scores[y.metric],
      };
      const dots = (kind: Design['kind'], look: Plot.DotOptions) =>
        Plot.dot(
          designs.filter((design) => design.kind === kind),
          {
            ...place,
            ...look,
            href: ({ receiptId }: Design) => to.receipt(receiptId),
            title: ({ name, scores }: Design) =>
              [
                `${name} (${kind})`,
                ...[x, y].map(({ metric }) => `${label(metric)} ${precise(scores[metric]!)}`),
              ].join('\n'),
          },
        );
      return {
        height,
        marginLeft: 56,
        marginTop: 28,
        marginBottom: 40,
        inset: 12,
        grid: true,
        x: axisOf(x, designs, width / 110, label(x.metric)),
        y: axisOf(y, designs, height / 60, label(y.metric)),
        marks: [
          Plot.line(staircaseOf(designs, x, y), { ...place, curve: 'step-after', stroke: INK.accent }),
          dots('dominated', { symbol: 'square', r: 4, stroke: INK.quiet, fill: 'transparent' }),
          dots('infeasible', { symbol: 'times', r: 5, stroke: INK.bad, strokeWidth: 2 }),
          dots('member', { r: 5, fill: INK.accent, stroke: INK.paper }),
        ],
      };
    },
    [designs, x, y, height, label],
  );

  const hidden = frontier.members.filter(({ scores }) => !scores).length;
  if (designs.length === 0)
    return (
      <Empty>
        {hidden > 0 ? 'This arena hides its scores from this token.' : 'No design has been placed yet.'}
      </Empty>
    );
  const caption = [
    '● on the frontier, □ dominated, ✕ infeasible. A point leads to its receipt.',
    frontier.objectives.length > 2 && 'The steps join the members that are best in these two objectives.',
    lineage?.isPartial && 'Off the frontier, only recent designs are drawn.',
    all.length > designs.length &&
      `Not drawn: ${counted(all.length - designs.length, 'infeasible design')} with only the worst scores.`,
    hidden > 0 && `The scores of ${counted(hidden, 'member')} are hidden.`,
  ];
  return (
    <>
      <Chart
        hasLinks
        options={options}
        summary={`${y.metric} against ${x.metric}, for ${counted(designs.length, 'design')}. The arena's tables list them.`}
        caption={caption.filter(Boolean).join(' ')}
      />
      {error && <Fault error={new Error(`Designs off the frontier may be missing. ${error.message}`)} />}
    </>
  );
}
