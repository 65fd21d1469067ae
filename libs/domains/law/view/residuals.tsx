import { Chart, INK } from '@heldout/console-kit';
import type { Marked } from '@heldout/law/schemas';
import * as Plot from '@observablehq/plot';
import { useCallback } from 'react';

/** A wild prediction would squeeze the rest into a line. */
const LARGEST_SHOWN = 100;

export function Residuals({ variable, tests }: Pick<Marked, 'variable' | 'tests'>) {
  const options = useCallback((): Plot.PlotOptions => {
    const misses = tests.map(({ truth, predicted, isOutside }) => {
      const miss = predicted === null ? LARGEST_SHOWN : 100 * (predicted / truth - 1);
      return { truth, isOutside, miss: Math.max(-LARGEST_SHOWN, Math.min(LARGEST_SHOWN, miss)) };
    });
    const reach = Math.max(0.1, ...misses.map(({ miss }) => Math.abs(miss)));
    const dots = (isOutside: boolean, style: Plot.DotOptions) =>
      Plot.dot(
        misses.filter((each) => each.isOutside === isOutside),
        { x: 'truth', y: 'miss', ...style },
      );
    return {
      height: 240,
      marginLeft: 48,
      marginBottom: 38,
      x: { label: `True ${variable}`, type: 'log', ticks: 4, tickFormat: '~g' },
      y: { label: 'Miss, %', domain: [-reach, reach], nice: true },
      marks: [
        Plot.ruleY([0], { stroke: INK.quiet }),
        dots(true, { stroke: INK.second }),
        dots(false, { fill: INK.accent }),
      ],
    };
  }, [variable, tests]);
  return (
    <Chart
      options={options}
      summary={`The formula's misses on unseen interventions, against the true ${variable}.`}
      caption="Dots lie within the range that it could sample, and rings outside. Misses are cut off at 100%."
    />
  );
}
