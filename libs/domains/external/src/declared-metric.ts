import {
  Label,
  lenientBoolean,
  lenientNumber,
  mayBeCorpusMetric,
  WHY_NO_CORPUS_METRIC,
} from '@heldout/contracts';
import { z } from 'zod';

export const DeclaredMetric = z
  .strictObject({
    name: Label.refine((name) => !(name in Object.prototype), { error: 'is a reserved word' }),
    direction: z.enum(['max', 'min']).optional().describe('Needed unless it has `within`.'),
    min: lenientNumber(z.number()).optional(),
    max: lenientNumber(z.number())
      .optional()
      .describe("If it is left out, the gate sets a cap from the champion's practice run."),
    clip: lenientBoolean
      .optional()
      .describe('Cap a score that is out of range at the nearer bound. The uncapped value is still watched.'),
    within: lenientNumber(z.number())
      .optional()
      .describe('Scores 1 where the value is at most this, and otherwise 0.'),
    of: Label.optional().describe("The name of the value in the evaluator's reply, if that is not its own."),
    unit: Label.optional().describe('Such as `ms`. The console shows it beside the scores.'),
    description: z.string().max(1000).optional(),
  })
  .check(({ value, issues }) => {
    const refuse = (field: string, message: string) =>
      issues.push({ code: 'custom', input: value, path: [field], message });
    const { name, direction, min, max, within } = value;
    if (within !== undefined) {
      // Unless its bounds are plainly those of the pass or fail, "max" may be meant of the value itself.
      if (direction === 'max' && !(min === 0 && max === 1 && within > 1))
        refuse(
          'direction',
          'cannot be max beside within, which passes a value that is at most its target. Leave it out, or for "at least" have the grader give 1 or 0',
        );
      return;
    }
    if (max === undefined && mayBeCorpusMetric(name))
      refuse(
        'name',
        `${WHY_NO_CORPUS_METRIC}. If each case does have an ${name} of its own, give its min and max`,
      );
    else if (!direction) refuse('direction', 'must be max or min');
    if (max !== undefined && min === undefined)
      refuse('min', 'is needed beside max. Or leave out both, and the gate sets a cap');
    if ((min ?? -Infinity) >= (max ?? Infinity)) refuse('max', 'must be above min');
  });
export type DeclaredMetric = z.infer<typeof DeclaredMetric>;
