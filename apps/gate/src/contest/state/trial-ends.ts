import type { RunRow } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { deleteResults } from '../../runs/state/result-rows';
import type { RunStatus } from '../../runs/state/run';
import { RunEnds } from '../../runs/state/run-ends';

/** Closes a trial, whether it ends in a verdict or an abandonment. */
@Injectable()
export class TrialEnds {
  constructor(private readonly runs: RunEnds) {}

  /** Shards and their results are working state; what counted lives on in the receipt's evidence. */
  async close({ tx, work }: LockedArena, trial: RunRow, status: RunStatus): Promise<void> {
    await this.runs.end(work, trial, status);
    await deleteResults(tx, trial.id);
    if (trial.watched) await tx.heldReceipt.deleteMany({ where: { runId: trial.id } });
  }
}
