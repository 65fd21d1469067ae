import type { ShardJob } from '@heldout/contracts';
import { ScoreSheet } from '@heldout/scoring';

// A sweep need not have the champion among its sides, but a pairwise judge compares each with it.

export function withChampionFirst(job: ShardJob): ShardJob {
  const sides = job.strategies.length;
  return {
    ...job,
    strategies: [job.probe!.strategy, ...job.strategies],
    artifactCells: job.artifactCells?.map((cell) => widened(cell, sides)),
  };
}

export function withoutFirstSide(wide: ScoreSheet): ScoreSheet {
  const sides = wide.shape.sides - 1;
  const sheet = new ScoreSheet({ ...wide.shape, sides });
  sheet.slices = wide.slices;
  for (let cell = 0; cell < sheet.size; cell++) {
    const from = widened(cell, sides);
    sheet.record(cell, wide.scores(from), wide.status(from) as 'ok');
    sheet.note(cell, wide.notes.get(from) ?? {});
  }
  return sheet;
}

const widened = (cell: number, sides: number) => cell + Math.floor(cell / sides) + 1;
