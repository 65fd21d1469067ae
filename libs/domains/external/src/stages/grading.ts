import type { Caller } from '../caller';
import type { Cells } from '../cells';
import type { ExternalConfig } from '../config';
import { measuresOf } from '../measures';
import { wantsArtifacts } from '../note';
import { outcomeOf } from '../outcome';
import type { Stage } from './stage';

/** One call runs a strategy and gives its scores. */
export function grading(cells: Cells, caller: Caller): Stage {
  const measures = measuresOf(cells.job.config as ExternalConfig);
  return {
    draws: true,
    awaits: () => true,
    askedFor: (cell) => ({ call: cells.callFor(cell), wantsArtifacts: wantsArtifacts(cells.job, cell) }),
    probe: async () => (await caller.probe(cells.probeCall)).setback,
    take(cell, answer) {
      const outcome = outcomeOf(answer, measures);
      if ('misfit' in outcome) return outcome.misfit;
      cells.enter(cell, outcome, answer);
      return undefined;
    },
  };
}
