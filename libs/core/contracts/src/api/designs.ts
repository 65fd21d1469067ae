import { z } from 'zod';
import { Artifact } from '../artifacts';
import { Metric, Scores } from '../evidence';
import { ScoredPrediction } from '../hypothesis';
import { Hash } from '../scalars';
import { StoredStrategy, StrategyDiff } from '../strategy';

export const FRONTIER_VERDICTS = ['frontier', 'dominated', 'infeasible', 'crashed'] as const;

export const SettledObjective = z.object({
  metric: z.string(),
  direction: Metric.shape.direction,
  margin: z.number(),
  reference: z.number(),
});
export type SettledObjective = z.infer<typeof SettledObjective>;

export const FrontierMember = z.object({
  strategy: StoredStrategy,
  name: z.string().nullable(),
  receiptId: Hash,
  scores: Scores.nullable().describe('Every metric, in the trial that placed it. Null where hidden.'),
});
export type FrontierMember = z.infer<typeof FrontierMember>;

export const Frontier = z.object({
  arena: z.string(),
  objectives: z.array(SettledObjective),
  deterministic: z.boolean(),
  sinceSeq: z.int().describe('The entry after which it last started empty. Earlier scores do not compare.'),
  members: z
    .array(FrontierMember)
    .describe('Best in the first objective first; oldest first if any is hidden.'),
  best: z
    .record(z.string(), z.object({ strategy: Hash, name: z.string().nullable(), score: z.number() }))
    .describe('By objective. Empty if any member is hidden.'),
  hypervolume: z
    .number()
    .nullable()
    .describe('What the members dominate, up to the references. Null if hidden, or too costly to compute.'),
});
export type Frontier = z.infer<typeof Frontier>;

export const LineageNode = z.object({
  strategy: Hash,
  seq: z.int().describe("Of its receipt, or 0 for the arena's first champion."),
  iteration: z.int().describe("Its trial's number, or 0."),
  receiptId: Hash.nullable(),
  name: z.string().nullable(),
  proposer: z.string().nullable(),
  verdict: z.string().nullable().describe('As it was given, whatever has come since.'),
  promotedBy: Hash.optional().describe('For a passed check: the entry that promoted it, if any has.'),
  scores: Scores.nullable().describe('Null where hidden or missing.'),
  artifacts: z.array(Artifact),
});
export type LineageNode = z.infer<typeof LineageNode>;

const EdgeEnds = { from: Hash, to: Hash, receiptId: Hash };

export const LineageEdge = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('mutated-from'),
    ...EdgeEnds,
    axis: z.string().nullable(),
    diff: StrategyDiff,
    changes: Scores.nullable().describe(
      "The child's scores less its parent's. Null where hidden or missing.",
    ),
    predictions: z.array(ScoredPrediction),
  }),
  z.object({ kind: z.literal('inspired-by'), ...EdgeEnds }),
]);
export type LineageEdge = z.infer<typeof LineageEdge>;

export const Lineage = z.object({
  nodes: z.array(LineageNode).describe('Oldest first, one for each receipt.'),
  edges: z.array(LineageEdge).describe('From ancestor to child, by strategy id.'),
  warnings: z.array(z.string()),
});
export type Lineage = z.infer<typeof Lineage>;

export const LineagePage = Lineage.extend({ next: z.string().nullable() });
export type LineagePage = z.infer<typeof LineagePage>;

export const HitRate = z.object({
  confirmed: z.int(),
  refuted: z.int(),
  inconclusive: z.int(),
  hitRate: z.number().nullable().describe('Confirmed, as a share of those decided. Null if none is.'),
  meanSizeError: z.number().nullable().describe('The mean absolute error of those that gave a size.'),
});
export type HitRate = z.infer<typeof HitRate>;

const HitRates = z.array(HitRate.extend({ name: z.string().nullable() }));

export const Calibration = z.object({
  overall: HitRate,
  byProposer: HitRates,
  byObjective: HitRates,
  byAxis: HitRates,
  hidden: z.int().describe('Predictions whose outcomes the caller may not see. No rate counts them.'),
  measured: z
    .int()
    .describe('Those that a search had measured before it proposed. No rate counts them either.'),
});
export type Calibration = z.infer<typeof Calibration>;
