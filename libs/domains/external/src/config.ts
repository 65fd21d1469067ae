import {
  AutoCaps,
  CaseSetName,
  EvaluatorName,
  EvaluatorPin,
  EvaluatorVersion,
  JsonObject,
  Label,
  lenientBoolean,
  lenientNumber,
  LIMITS,
} from '@heldout/contracts';
import { z } from 'zod';
import { DeclaredMetric } from './declared-metric';
import { strategySchemaProblem } from './strategy-schema';

/** It names an evaluator and nothing more. What that runs is declared to the workers, never through the API. */
export const ExternalConfig = z
  .strictObject({
    evaluator: EvaluatorName,
    evaluatorVersion: EvaluatorVersion.default('1'),
    evaluatorPin: EvaluatorPin.nullish().describe(
      "If it is left out, the gate fills in the workers'. Null is for an evaluator with no command.",
    ),
    metrics: z
      .array(DeclaredMetric)
      .min(1)
      .max(32)
      .refine((metrics) => new Set(metrics.map(({ name }) => name)).size === metrics.length, {
        error: 'must have different names',
      })
      .optional()
      .describe('The first is primary. A pairwise evaluator has one, by default `preference`.'),
    caps: AutoCaps.optional().describe('Only the gate writes these.'),
    // A default would change the hash of every config that is already on a ledger.
    deterministic: lenientBoolean
      .optional()
      .describe('A strategy always gets the same scores, so a frontier arena runs it once.'),
    stateless: lenientBoolean
      .optional()
      .describe('Neither the evaluator nor anything that it calls keeps an answer, as a cache does.'),
    cases: CaseSetName.optional().describe('The private set. Without one, each case is a fresh seed.'),
    practiceCases: CaseSetName.optional(),
    reserveCases: CaseSetName.optional(),
    groupField: Label.optional().describe(
      'The field that makes rows one case, such as the document that they ask about, or `none`.',
    ),
    sliceField: Label.default('slice').describe('The field of a case that names its slice.'),
    balanceField: Label.optional().describe(
      'The field of a case that names its class. Each class then weighs the same, and is a slice.',
    ),
    repeats: lenientNumber(z.int().min(1).max(LIMITS.repeats))
      .optional()
      .describe('How many seeds are averaged within each case.'),
    strategySchema: JsonObject.optional().describe('JSON Schema of `{params, files}`.'),
  })
  .check(({ value, issues }) => {
    const refuse = (field: string, message: string) =>
      issues.push({ code: 'custom', input: value, path: [field], message });
    const names = [value.cases, value.practiceCases, value.reserveCases].filter(Boolean);
    if (new Set(names).size < names.length) refuse('cases', 'each set needs a name of its own');
    if (value.deterministic && names.length > 0)
      refuse(
        'deterministic',
        'cannot go with cases, practiceCases or reserveCases, since a strategy is then run once, on no case',
      );
    const isPairwise = value.evaluatorPin?.pairwise;
    if (!value.metrics && !isPairwise)
      refuse(
        'metrics',
        'must list what the evaluator measures, such as [{name: correct, direction: max, min: 0, max: 1}]',
      );
    if (isPairwise && (value.metrics?.length ?? 0) > 1)
      refuse('metrics', 'may be only one, since a pairwise judge gives nothing but a winner');
    if (value.deterministic && value.repeats)
      refuse('repeats', 'cannot go with deterministic, where every run is the same');
    if (value.balanceField && !value.cases) refuse('balanceField', 'needs cases, whose classes it weighs');
    if (value.balanceField && ![value.balanceField, 'slice'].includes(value.sliceField))
      refuse('sliceField', 'cannot go with balanceField, whose classes are the slices');
    const problem = value.strategySchema && strategySchemaProblem(value.strategySchema);
    if (problem) refuse('strategySchema', problem);
  });
export type ExternalConfig = z.infer<typeof ExternalConfig>;
