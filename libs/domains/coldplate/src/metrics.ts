import type { Metric } from '@heldout/contracts';

export const WORST = { thermal_resistance: 10, pressure_drop: 1_000_000 };

export const METRICS: readonly Metric[] = [
  {
    name: 'thermal_resistance',
    direction: 'min',
    min: 0,
    max: WORST.thermal_resistance,
    description: 'K/W, from the heated face of the base to the water at the inlet.',
  },
  {
    name: 'pressure_drop',
    direction: 'min',
    min: 0,
    max: WORST.pressure_drop,
    description: 'Pa, from inlet to outlet.',
  },
];
