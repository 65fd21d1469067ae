import type { EvaluatedDomain } from '@heldout/scoring';
import { ExternalConfig } from './config';
import { metricsOf, sliceOf, unitsOf } from './measures';
import { evaluateShard } from './score-shard';
import { strategySchemaOf } from './strategy-schema';

/** A finite set wears out with every answer given about it, so it gives as few as it can. */
const PRIVATE_SET_POLICY = {
  feedback: 'verdict',
  giveUp: true,
  maxConcurrentTrials: 1,
  margin: 0,
  maxTrials: 100,
} as const;

/** Cases scored by the operator's own program or service. */
export const external: EvaluatedDomain<ExternalConfig> = {
  name: 'external',
  version: 1,
  replaysExactly: false,
  configSchema: ExternalConfig,
  builtInArenas: [],
  strategySchema: (config) => strategySchemaOf(config.strategySchema),
  checksSlowly: (config) => config['strategySchema'] !== undefined,
  // Only an evaluator with a command has a pin. A URL alone has no folder to find them in.
  readsBlobs: ({ evaluatorPin }) => !!evaluatorPin,
  defaultChampion: () => ({ params: {}, files: {} }),
  defaultPolicy: ({ cases }) => (cases === undefined ? {} : PRIVATE_SET_POLICY),
  isDeterministic: ({ deterministic }) => deterministic === true,
  isStateless: ({ stateless }) => stateless === true,
  metrics: metricsOf,
  units: unitsOf,
  slices: () => ({}),
  caseSets: ({ cases, practiceCases, reserveCases }) => ({ cases, practiceCases, reserveCases }),
  groupField: ({ groupField }) => groupField,
  evaluator: ({ evaluator, evaluatorVersion, evaluatorPin }) => ({
    name: evaluator,
    version: evaluatorVersion,
    pin: evaluatorPin ?? undefined,
  }),
  timing: () => ({ typicalMs: 1000, timeoutMs: 60_000 }),
  sliceOf,
  evaluateShard,
};
