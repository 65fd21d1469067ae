import { z } from 'zod';
import { ATOMS, STEPS_TO_OPEN } from '../world/rules';

export const MOST_HYPOTHESES = 256;
export const MOST_EVIDENCE = 8;

const Atom = z.enum(ATOMS);
const Evidence = z.number().min(0).max(MOST_EVIDENCE);

const SavedHypothesis = z.strictObject({
  door: z.literal([0, 1]),
  rule: z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('level'),
      atoms: z.array(Atom).min(1).max(2),
      steps: z.int().min(STEPS_TO_OPEN.prompt).max(STEPS_TO_OPEN.sustained),
    }),
    z.strictObject({ kind: z.literal('ordered'), first: Atom, second: Atom }),
  ]),
  support: Evidence,
  contradictions: Evidence,
  doubt: Evidence,
});
export type SavedHypothesis = z.infer<typeof SavedHypothesis>;

/** What a student carries from one lifetime to another. */
export const StudentMemory = z.strictObject({ hypotheses: z.array(SavedHypothesis).max(MOST_HYPOTHESES) });
export type StudentMemory = z.infer<typeof StudentMemory>;
