import { knobsOrCode } from '@heldout/code-strategy';
import type { BuiltInDomain } from '@heldout/scoring';
import { z } from 'zod';
import { hiddenLaws } from './explore/kind';
import { openWorld } from './explore/open-world';
import { LAB_GUIDE } from './methods/guide';
import { Knobs } from './methods/knobs';
import { runSide } from './methods/run-side';
import { sliceOf, SLICES } from './world/noise';
import { METRICS } from './world/score';

const LawStrategy = knobsOrCode(Knobs, 'discover', LAB_GUIDE);

export const law: BuiltInDomain = {
  name: 'law',
  version: 1,
  replaysExactly: true,
  configSchema: z.strictObject({}),
  builtInArenas: [
    {
      name: 'law',
      description:
        'Find the formulas behind a newly generated world, by experiments that you choose, and predict far outside ' +
        'them. Tune the knobs of the built-in symbolic regression, or submit a method as strategy.js.',
      config: {},
    },
  ],
  strategySchema: () => LawStrategy,
  checksSlowly: (_config, { hasFiles }) => hasFiles,
  defaultChampion: () => LawStrategy.parse({}),
  defaultPolicy: () => ({ maxCases: 1000, giveUp: true }),
  searchSize: { candidates: 3, cases: 20 },
  metrics: () => [...METRICS],
  slices: () => Object.fromEntries(SLICES.map((name) => [name, 1 / SLICES.length])),
  // Budgets of work and of rows hold a side far below this timeout, so a busy machine cannot change a score.
  timing: () => ({ typicalMs: 20, timeoutMs: 60_000 }),
  sliceOf: ({ seed }) => sliceOf(seed),
  runCase: runSide,
  worlds: { kind: hiddenLaws, open: (_config, seed) => openWorld(seed) },
};
