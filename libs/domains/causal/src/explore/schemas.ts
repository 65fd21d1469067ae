import { JsonObject, lenientBoolean, lenientNumber, LIMITS, Scores } from '@heldout/contracts';
import { z } from 'zod';

const Rows = lenientNumber(z.int().min(2).max(LIMITS.rowsAStep));
const Level = lenientNumber(z.number().min(-10).max(10));
const WantsSamples = lenientBoolean
  .optional()
  .describe('Whether the reply has the rows themselves. Their number is `rows`.');
const Columns = z.record(z.string(), z.array(z.number()));

export const Direction = z.enum(['up', 'down', 'none']);
export type Direction = z.infer<typeof Direction>;

export const NewObservation = z.strictObject({
  rows: Rows.optional().describe('Default: 200.'),
  samples: WantsSamples,
});
export type NewObservation = z.infer<typeof NewObservation>;

export const NewIntervention = z.strictObject({
  variable: z.string().describe('The variable to hold low in one arm and high in the other.'),
  prediction: z
    .record(z.string(), Direction)
    .refine((prediction) => Object.keys(prediction).length > 0, { error: 'must name a variable' })
    .describe(
      'Where other variables will go as it rises, as in {"X2": "up", "X3": "none"}. Only those named are measured.',
    ),
  rows: Rows.optional().describe('In each arm. Default: 200.'),
  low: Level.optional().describe('Default: -1.'),
  high: Level.optional().describe('Default: 1.'),
  reasoning: z.string().max(2000).optional(),
  samples: WantsSamples,
});
export type NewIntervention = z.infer<typeof NewIntervention>;

export const Effect = z.strictObject({
  cause: z.string(),
  effect: z.string(),
  size: lenientNumber(z.number()).describe('The change in `effect` for each unit of `cause`, by any path.'),
});
export type Effect = z.infer<typeof Effect>;

export const NewModel = z.strictObject({
  effects: z.array(Effect).max(1000).describe('A pair that is left out has no effect.'),
});
export type NewModel = z.infer<typeof NewModel>;

export const DiscoveryBudget = z.object({ rowsLeft: z.int(), stepsLeft: z.int() });
export type DiscoveryBudget = z.infer<typeof DiscoveryBudget>;

export const Summary = z.object({
  rows: z.int(),
  means: Scores,
  standardDeviations: Scores,
  correlations: z.record(z.string(), Scores),
  samples: Columns.optional(),
});
export type Summary = z.infer<typeof Summary>;

export const Observation = Summary.extend({ step: z.int(), budget: DiscoveryBudget });
export type Observation = z.infer<typeof Observation>;

export const TestedHypothesis = z.object({
  step: z.int(),
  cause: z.string(),
  effect: z.string(),
  predicted: Direction,
  reasoning: z.string().nullable(),
  measuredEffect: z.number().describe('The change in `effect` for each unit of `cause`.'),
  standardError: z.number(),
  verdict: z.enum(['supported', 'refuted']),
});
export type TestedHypothesis = z.infer<typeof TestedHypothesis>;

export const Intervention = z.object({
  step: z.int(),
  hypotheses: z.array(TestedHypothesis),
  samples: z.object({ low: Columns, high: Columns }).optional(),
  budget: DiscoveryBudget,
});
export type Intervention = z.infer<typeof Intervention>;

const TotalEffect = Effect.extend({
  sizeNearData: z
    .number()
    .optional()
    .describe(
      'With the cause held one deviation either side of its mean, where `size` may hold it far from any row.',
    ),
});

export const WorldTruth = z.object({
  slice: z.string().nullable(),
  variables: z.array(z.looseObject({ name: z.string(), hidden: z.boolean() })),
  edges: z.array(z.object({ cause: z.string(), effect: z.string(), weight: z.number() })).describe('Direct.'),
  totalEffects: z.array(TotalEffect).describe('Each pair of observables that a directed path joins.'),
});
export type WorldTruth = z.infer<typeof WorldTruth>;

export const DiscoveryResult = z.object({
  model: NewModel,
  metrics: Scores,
  probes: z.array(JsonObject).describe('The unseen interventions on which the model was scored.'),
  truth: WorldTruth,
});
export type DiscoveryResult = z.infer<typeof DiscoveryResult>;

export const DiscoveryState = z.object({
  variables: z.array(z.string()),
  negligibleEffect: z.number().describe('A measured effect no larger than this counts as `none`.'),
  smallestLevel: z.number().describe('Levels nearer to 0 than this are kept for scoring.'),
  budget: DiscoveryBudget,
  hypotheses: z.array(TestedHypothesis),
  result: DiscoveryResult.nullable().describe('Null until the model is handed in.'),
});
export type DiscoveryState = z.infer<typeof DiscoveryState>;

export const WorldQuery = z.strictObject({ rows: Rows.optional() });
export type WorldQuery = z.infer<typeof WorldQuery>;

export const WorldSample = Summary.extend({ variables: z.array(z.string()) });
export type WorldView = z.infer<typeof WorldSample> & { seed: string };
