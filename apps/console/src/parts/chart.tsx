import * as Plot from '@observablehq/plot';
import { useEffect, useRef, useState } from 'react';

export const INK = {
  accent: 'var(--accent)',
  good: 'var(--good)',
  bad: 'var(--bad)',
  second: 'var(--second)',
  quiet: 'var(--quiet)',
  paper: 'var(--card)',
};

interface ChartProps {
  /** What the chart says, for someone who cannot see it. */
  summary: string;
  /** Memoise it: the chart is drawn again whenever it changes. */
  options: (width: number) => Plot.PlotOptions;
  caption?: string;
}

export function Chart({ summary, options, caption }: ChartProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width)));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width === 0) return undefined;
    const plot = Plot.plot({ width, className: 'plot', ...options(width) });
    // The content security policy forbids the inline sheet that Plot adds, so parts.css stands in for it.
    plot.querySelector('style')?.remove();
    plot.setAttribute('aria-hidden', 'true');
    frame.current!.replaceChildren(plot);
    return undefined;
  }, [options, width]);

  return (
    <figure>
      <div ref={frame} className="chart" role="img" aria-label={summary} />
      {caption && <figcaption className="quiet">{caption}</figcaption>}
    </figure>
  );
}

export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;
