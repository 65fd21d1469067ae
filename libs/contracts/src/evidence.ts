import { z } from 'zod';

export const Metric = z.object({
  name: z.string(),
  direction: z.enum(['max', 'min']),
  min: z.number(),
  max: z.number(),
  description: z.string().optional(),
});
export type Metric = z.infer<typeof Metric>;

export const Scores = z.record(z.string(), z.number());
export type Scores = z.infer<typeof Scores>;

export const SideResult = z.object({
  status: z
    .string()
    .describe(
      '`ok`, `infeasible`, or how the strategy failed. A failed side has the worst score in every metric.',
    ),
  metrics: Scores,
});
export type SideResult = z.infer<typeof SideResult>;

export const EvidenceCase = z.object({
  case: z.int().min(0).describe('Counts from 0.'),
  slice: z.string().nullable(),
  sides: z.record(z.string(), SideResult),
});
export type EvidenceCase = z.infer<typeof EvidenceCase>;

export const Evidence = z.array(EvidenceCase);
export type Evidence = z.infer<typeof Evidence>;
