import type { EvaluatorCall } from '@heldout/contracts';
import { askAll } from './ask-all';
import type { Asked, Evaluator, EvaluatorSpec, Grader, Scorer, Step } from './evaluator';
import type { FileCache } from './files/file-cache';
import { withFiles } from './files/with-files';
import { type OpenStep, openStep } from './isolation/open-step';
import { PinnedFiles } from './pin/pinned-files';
import { PinnedScorer } from './pin/pinned-scorer';
import { judgingRequestOf, ofBatch, requestOf } from './protocol';
import { membersOf } from './reply/json-members';
import { notesOn } from './sight/notes';
import { TRANSPORTS } from './transports';
import { TwoSteps } from './two-steps';

/** Resolves secrets, pins files and proves the sandbox. Throws a UsageError if anything is missing. */
export async function openEvaluator(
  spec: EvaluatorSpec,
  transports = TRANSPORTS,
  cache?: FileCache,
): Promise<Evaluator> {
  const pinned = await PinnedFiles.read(spec);
  const steps: OpenStep[] = [];
  const open = async (step: Step) => {
    const opened = await openStep(spec, step);
    steps.push(opened);
    return opened;
  };
  let scorer: Scorer;
  try {
    const grader = await transports.find(({ key }) => key === spec.transport)!.open(spec, open);
    const twoSteps = spec.run && new TwoSteps(spec.run, await open(spec.run), grader, spec);
    const plain = !twoSteps
      ? oneStep(grader, spec)
      : spec.pairwise
        ? pairwise(twoSteps, grader, spec)
        : twoSteps;
    pinned?.assertUntouched();
    scorer = pinned ? new PinnedScorer(plain, pinned) : plain;
  } catch (error) {
    await Promise.all(steps.map(({ host }) => host.close()));
    throw error;
  }

  const sights = steps.flatMap(({ sight }) => sight ?? []);
  const callAll = async (asked: Asked[]) => {
    for (const sight of sights)
      for (const { call } of asked) if (sight.showsTables) sight.hideTablesLike(fieldsOf(call));
    const { strategy, outputs } = asked[0]!.call;
    if (outputs) return scorer.callAll(asked);
    const answers = await withFiles({ spec, cache }, strategy, (tree) =>
      scorer.callAll(asked.map((each) => ({ ...each, call: { ...each.call, tree } }))),
    );
    return Array.isArray(answers) ? answers : [ofBatch(answers, asked.length)];
  };
  return {
    spec,
    pin: pinned?.pin,
    notes: () => steps.flatMap((step) => notesOn(step, spec)),
    callAll,
    call: async (call, wantsArtifacts = false) => (await callAll([{ call, wantsArtifacts }]))[0]!,
    close: () => scorer.close(),
  };
}

function oneStep(grader: Grader, spec: EvaluatorSpec): Scorer {
  const questionOf = (asked: Asked) => ({
    ...asked,
    line: requestOf(asked.call),
    files: asked.call.strategy.files,
    tree: asked.call.tree,
  });
  return { callAll: (asked) => askAll(grader, asked.map(questionOf), spec), close: () => grader.close() };
}

/** Its steps are called apart, since a judge needs the outputs of two strategies. */
function pairwise(steps: TwoSteps, judge: Grader, spec: EvaluatorSpec): Scorer {
  const questionOf = (asked: Asked) => ({
    ...asked,
    line: judgingRequestOf(asked.call, asked.call.outputs!),
    files: {},
    tree: undefined,
  });
  return {
    callAll: (asked) =>
      asked[0]!.call.outputs ? askAll(judge, asked.map(questionOf), spec) : steps.runAll(asked),
    close: () => steps.close(),
  };
}

const fieldsOf = ({ caseJson }: EvaluatorCall) => [...membersOf(caseJson).keys()];
