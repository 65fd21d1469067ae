import { Chart, decimal, Empty, INK, signed, useMetricLabel } from '@heldout/console-kit';
import type { Evidence, TrialPlan } from '@heldout/contracts';
import { courseOf, knowsRule } from '@heldout/decision';
import * as Plot from '@observablehq/plot';
import { useCallback, useMemo } from 'react';

/** Points times cases, which is what drawing the course costs. */
const EFFORT = 400_000;

export function CourseChart({ plan, evidence }: { plan: TrialPlan; evidence: Evidence }) {
  const { margin } = plan.policy;
  const metric = useMetricLabel()(plan.metrics[0]!.name);
  const course = useMemo(
    () =>
      knowsRule(plan.rule)
        ? courseOf(plan, evidence, Math.max(20, Math.min(300, EFFORT / evidence.length)))
        : [],
    [plan, evidence],
  );
  const options = useCallback((): Plot.PlotOptions => {
    // The first intervals span the whole range, and would flatten the rest.
    const later = course.slice(Math.floor(course.length / 2));
    const values = [0, margin, ...later.flatMap(({ mean, low, high }) => [mean, low ?? mean, high ?? mean])];
    const least = Math.min(...values);
    const most = Math.max(...values);
    const room = 0.15 * (most - least) || 1;
    const end = course.at(-1)!;
    return {
      height: 300,
      marginLeft: 52,
      marginRight: 50,
      marginBottom: 36,
      x: { label: 'cases', domain: [0, end.cases], ticks: Math.min(6, end.cases), tickFormat: ',d' },
      y: { label: `gain in ${metric}`, domain: [least - room, most + room], grid: true },
      marks: [
        Plot.areaY(course, {
          x: 'cases',
          y1: 'low',
          y2: 'high',
          fill: INK.accent,
          fillOpacity: 0.18,
          clip: true,
        }),
        Plot.ruleY([0], { stroke: INK.quiet }),
        Plot.ruleY([margin], { stroke: INK.second, strokeDasharray: '5 4', strokeWidth: 1.5 }),
        Plot.line(course, { x: 'cases', y: 'mean', stroke: INK.accent, clip: true }),
        Plot.dot([end], { x: 'cases', y: 'mean', fill: INK.accent, r: 4 }),
        Plot.text([margin], {
          y: Plot.identity,
          text: () => `margin\n${margin}`,
          frameAnchor: 'right',
          textAnchor: 'start',
          dx: 8,
          fill: INK.second,
        }),
      ],
    };
  }, [course, margin, metric]);

  const end = course.at(-1);
  if (!end) return <Empty>This console does not know the trial's rule.</Empty>;
  const ending =
    end.low === null || end.high === null
      ? `The mean gain ended at ${signed(end.mean)}. This rule gives no interval.`
      : `The line is the mean gain, and the band its interval at alpha ${decimal(plan.alpha)}. It ended at ${signed(end.mean)}, from ${signed(end.low)} to ${signed(end.high)}. A mean at which a trial stopped early flatters a little. The band of the first cases runs off the chart.`;
  return (
    <Chart
      options={options}
      summary={`The gain over ${end.cases} cases, against the margin of ${margin}.`}
      caption={ending}
    />
  );
}
