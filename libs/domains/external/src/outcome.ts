import type { EvaluatorAnswer } from '@heldout/contracts';
import { type CaseOutcome, worstOf } from '@heldout/scoring';
import type { Measure } from './measures';
import { readScores } from './read-scores';

/** What a reply with metrics comes to. A `misfit` is the evaluator's fault, and is not scored. */
export function outcomeOf(
  answer: Extract<EvaluatorAnswer, { kind: 'scored' }>,
  metrics: readonly Measure[],
): CaseOutcome | { misfit: string } {
  const reading = readScores(answer.metrics, metrics);
  // A design that breaks a constraint may well be beyond what the solver can score.
  if (answer.feasible === false)
    return {
      status: 'ok',
      feasible: false,
      metrics: 'scores' in reading ? reading.scores : worstOf(metrics),
    };
  if ('notFinite' in reading) return { status: 'invalid-score', failure: reading.notFinite };
  return 'misfit' in reading
    ? reading
    : { status: 'ok', metrics: reading.scores, uncapped: reading.uncapped };
}
