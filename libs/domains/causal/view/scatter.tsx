import type { WorldView } from '@heldout/causal/schemas';
import { Chart, INK, signed } from '@heldout/console-kit';
import * as Plot from '@observablehq/plot';
import { useCallback } from 'react';
import type { Pair } from './pairs';

/** A wild reading would squeeze the rest into a corner. */
const SHARE_CUT_OFF = 0.01;

function rangeOf(values: number[]): [number, number] {
  const sorted = values.toSorted((a, b) => a - b);
  const cut = Math.floor(SHARE_CUT_OFF * sorted.length);
  return [sorted[cut]!, sorted.at(-1 - cut)!];
}

export function Scatter({ view: { samples, means }, pair }: { view: WorldView; pair: Pair }) {
  const { cause, effect, seenSlope, trueEffect } = pair;
  const options = useCallback((): Plot.PlotOptions => {
    const xs = samples![cause]!;
    const ys = samples![effect]!;
    const line = (slope: number) =>
      rangeOf(xs).map((x): [number, number] => [x, means[effect]! + slope * (x - means[cause]!)]);
    return {
      height: 280,
      marginLeft: 48,
      marginBottom: 38,
      x: { label: cause, domain: rangeOf(xs), nice: true, ticks: 6 },
      y: { label: effect, domain: rangeOf(ys), nice: true },
      marks: [
        Plot.dot(xs, { x: xs, y: ys, r: 2, fill: INK.quiet, fillOpacity: 0.55, clip: true }),
        Plot.line(line(seenSlope), {
          stroke: INK.second,
          strokeDasharray: '6 4',
          strokeWidth: 2.5,
          clip: true,
        }),
        Plot.line(line(trueEffect), { stroke: INK.accent, strokeWidth: 2.5, clip: true }),
      ],
    };
  }, [samples, means, cause, effect, seenSlope, trueEffect]);
  return (
    <Chart
      options={options}
      summary={`Observed rows of ${effect} against ${cause}.`}
      caption={`The dashed line fits the observed rows, with slope ${signed(seenSlope)}. The solid line has the slope of setting ${cause} within that range, ${signed(trueEffect)}. The outermost rows lie off the chart.`}
    />
  );
}
