import type { BuiltInDomain } from '@heldout/scoring';
import { ColdplateConfig } from './config';
import { PIN_BASELINE, STRATEGY_SCHEMAS } from './design';
import { evaluate } from './evaluate';
import { METRICS } from './metrics';

export const coldplate: BuiltInDomain<ColdplateConfig> = {
  name: 'coldplate',
  version: 1,
  replaysExactly: true,
  configSchema: ColdplateConfig,
  builtInArenas: [
    {
      name: 'coldplate',
      description:
        'Design a finned plate that cools a 200 W chip with one litre of water a minute. ' +
        'Lower both its thermal resistance and its pressure drop: every best trade between them is kept.',
      config: {},
      proposals: [
        {
          name: 'pin baseline',
          params: PIN_BASELINE,
          hypothesis: { axis: 'fin', change: 'Ten rows of ten square pins, in place of straight fins.' },
        },
      ],
    },
  ],
  strategySchema: ({ model }) => STRATEGY_SCHEMAS[model],
  defaultChampion: ({ model }) => STRATEGY_SCHEMAS[model].parse({}),
  // Round numbers beyond both baselines, under either model.
  defaultPolicy: () => ({
    rule: 'frontier',
    objectives: [
      { metric: 'thermal_resistance', reference: 0.3 },
      { metric: 'pressure_drop', reference: 100 },
    ],
  }),
  isDeterministic: () => true,
  metrics: () => [...METRICS],
  units: () => ({ thermal_resistance: 'K/W', pressure_drop: 'Pa' }),
  slices: () => ({}),
  // The finest grid stays far below this timeout, so a busy machine cannot change a score.
  timing: ({ model }) => ({ typicalMs: model === 'published' ? 0.1 : 50, timeoutMs: 120_000 }),
  sliceOf: () => null,
  runCase: (run) => new Promise((resolve) => resolve(evaluate(run))),
};
