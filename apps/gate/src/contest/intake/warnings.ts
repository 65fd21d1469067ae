import {
  GateError,
  type Metric,
  type NewProposal,
  readPredictions,
  type StoredStrategy,
} from '@heldout/contracts';
import type { Intake, Repeats } from '../kinds/trial-kind';
import { hypothesisOf } from '../proposals/hypothesis';

const MEANT_AS_EXPECTED = ['expect', 'expects', 'expectation', 'expectations', 'prediction', 'predictions'];

/** Beside a champion `expected` may hold anything, so there what cannot be scored is only pointed out. */
export function checkHypothesis(
  body: NewProposal,
  metrics: Metric[],
  { needsClearPredictions }: Intake,
): string[] {
  const hypothesis = hypothesisOf(body) ?? {};
  const { problems } = readPredictions(hypothesis, metrics);
  const [first] = problems;
  if (first && needsClearPredictions)
    throw new GateError('INVALID_FIELD', `${first.field} ${first.message}.`, {
      field: first.field,
      hint: 'Say of a metric that it will go "up" or "down".',
    });
  const misnamed = 'expected' in hypothesis ? [] : MEANT_AS_EXPECTED.filter((name) => name in hypothesis);
  return [
    ...problems.map(({ field, message }) => `${field} ${message}, so it is not scored.`),
    ...misnamed.map((name) => `hypothesis.${name} is not scored. Did you mean "expected"?`),
  ];
}

/** A domain drops what has no effect, so that equal strategies have equal ids. */
export function droppedKnobs({ params }: NewProposal, strategy: StoredStrategy): string[] {
  return Object.keys(params ?? {})
    .filter((name) => !Object.hasOwn(strategy.params, name) && params![name] !== null)
    .map((name) => `params.${name} has no effect on this strategy, and is left out.`);
}

/** For a decided repeat where an evaluator gave the scores. */
export const IF_MENDED =
  'No new trial ran. If you have mended the grader since, empty any cache of it and give it a new version.';

/** An old verdict must not pass for a new one. */
export function repeatWarnings({ hypothesis, commit }: NewProposal, { note }: Repeats): string[] {
  if (note === undefined && !hypothesis && !commit) return [];
  return [
    `This strategy was proposed before, so this is that proposal, with its name${commit ? ', commit' : ''} and hypothesis. ${note ?? ''}`.trim(),
  ];
}
