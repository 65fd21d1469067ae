import { programIn } from '@heldout/code-strategy';
import type { Scores, Strategy } from '@heldout/contracts';
import type { CaseOutcome, CaseRun } from '@heldout/scoring';
import type { LawTrace } from '../explore/schemas';
import { Lab } from '../world/lab';
import { answersOf, score } from '../world/score';
import { drawWorld } from '../world/world';
import { discoverByCode } from './code-method';
import { discoverByKnobs } from './knob-method';
import { Knobs } from './knobs';

export async function runSide({ strategy, seed, trace: isTraced }: CaseRun): Promise<CaseOutcome> {
  const traced = (trace: Partial<LawTrace>) => (isTraced ? { trace } : {});
  const program = programIn(strategy);
  if (!program) {
    const { metrics, trace } = runKnobs(strategy, seed);
    return { status: 'ok', metrics, ...traced(trace) };
  }
  const lab = new Lab(drawWorld(seed));
  const { log, ...ending } = await discoverByCode(lab, program, strategy.params);
  if (!('answers' in ending)) return { status: ending.status, failure: ending.failure, ...traced({ log }) };
  const { metrics, marked } = score(lab, ending.answers);
  return { status: 'ok', metrics, ...traced({ mechanisms: marked, work: lab.work, log }) };
}

export function runKnobs({ params }: Strategy, seed: string): { metrics: Scores; trace: LawTrace } {
  const lab = new Lab(drawWorld(seed));
  const { metrics, marked } = score(lab, answersOf(lab, discoverByKnobs(lab, Knobs.parse(params))));
  return { metrics, trace: { mechanisms: marked, work: lab.work } };
}
