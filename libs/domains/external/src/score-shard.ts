import { isPairwise, type ShardJob } from '@heldout/contracts';
import type { EvaluatedShard, Line, ScoreSheet, Setback } from '@heldout/scoring';
import { withChampionFirst, withoutFirstSide } from './beside-champion';
import { Caller } from './caller';
import { Cells } from './cells';
import { StageRun } from './stage-run';
import { grading } from './stages/grading';
import { judging, running } from './stages/pairwise';

/** A shard of one case may hold hundreds of strategies. A larger one was sized to take ten seconds at most. */
const TURN_MS = { oneCase: 1000, sizedByTime: 15_000 };

const isFull = (sheet: ScoreSheet) => sheet.firstEmpty() === sheet.size;

export async function evaluateShard(job: ShardJob, line: Line): Promise<EvaluatedShard> {
  if (!isPairwise(job.config)) return fill(job, line, [grading]);
  const isSweep = job.split === 'practice';
  const evaluated = await fill(isSweep ? withChampionFirst(job) : job, line, [judging, running]);
  const { sheet } = evaluated;
  if (!isFull(sheet)) return evaluated;
  // Outputs may quote a case, so they never reach the gate's record.
  for (const cell of [...sheet.notes.keys()]) sheet.note(cell, { output: undefined });
  return isSweep ? { ...evaluated, sheet: withoutFirstSide(sheet) } : evaluated;
}

/** Of the stages that have work, the first in the list goes next. */
async function fill(job: ShardJob, line: Line, kinds: (typeof grading)[]): Promise<EvaluatedShard> {
  const cells = new Cells(job);
  const { sheet } = cells;
  const caller = new Caller(job, line);
  const stages = kinds.map((kind) => kind(cells, caller));
  const runs = stages.map((stage) => new StageRun(stage, cells, caller, line));
  const isSweep = job.split === 'practice';
  // A sweep's job gives its slot back now and then, so that a trial, or another token's sweep, gets a turn.
  const turnMs = job.seeds.length === 1 ? TURN_MS.oneCase : TURN_MS.sizedByTime;
  const isTurnOver = () => isSweep && caller.hasCalled && line.elapsedMs() > turnMs;
  const filledBefore = countFilled(sheet);

  // After an outage, a call that fails would be blamed on its strategy if the outage ended before its probe.
  let setback: Setback | undefined = job.followsFault && isSweep ? await stages[0]!.probe() : undefined;
  for (
    let from = sheet.firstEmpty();
    !setback && from < sheet.size && caller.room > 0 && !isTurnOver();
    from = sheet.firstEmpty()
  ) {
    const next = runs
      .map((run) => ({ run, batch: run.nextBatch(from) }))
      .find(({ batch }) => batch.length > 0)!;
    setback = await next.run.call(next.batch);
  }
  return { ...setback, sheet, calls: caller.calls, advanced: countFilled(sheet) > filledBefore };
}

function countFilled(sheet: ScoreSheet): number {
  let filled = 0;
  for (let cell = 0; cell < sheet.size; cell++) if (sheet.isFilled(cell)) filled++;
  return filled;
}
