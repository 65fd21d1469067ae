import type { EvaluatorCall } from '@heldout/contracts';
import type { Evaluator, EvaluatorSpec, Grader, Scorer, Step } from './evaluator';
import type { FileCache } from './files/file-cache';
import { withFiles } from './files/with-files';
import { type OpenStep, openStep } from './isolation/open-step';
import { PinnedFiles } from './pin/pinned-files';
import { PinnedScorer } from './pin/pinned-scorer';
import { requestOf } from './protocol';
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
    const plain = spec.run ? new TwoSteps(spec.run, await open(spec.run), grader, spec) : oneStep(grader);
    pinned?.assertUntouched();
    scorer = pinned ? new PinnedScorer(plain, pinned) : plain;
  } catch (error) {
    await Promise.all(steps.map(({ host }) => host.close()));
    throw error;
  }

  const sights = steps.flatMap(({ sight }) => sight ?? []);
  return {
    spec,
    pin: pinned?.pin,
    notes: () => steps.flatMap((step) => notesOn(step, spec)),
    call(call, wantsArtifacts) {
      for (const sight of sights) if (sight.showsTables) sight.hideTablesLike(fieldsOf(call));
      return withFiles({ spec, cache }, call.strategy, (tree) =>
        scorer.call({ ...call, tree }, wantsArtifacts),
      );
    },
    close: () => scorer.close(),
  };
}

function oneStep(grader: Grader): Scorer {
  return {
    call: (call, wantsArtifacts = false) =>
      grader.ask({
        line: requestOf(call),
        files: call.strategy.files,
        tree: call.tree,
        call,
        wantsArtifacts,
      }),
    close: () => grader.close(),
  };
}

const fieldsOf = ({ caseJson }: EvaluatorCall) => [...membersOf(caseJson).keys()];
