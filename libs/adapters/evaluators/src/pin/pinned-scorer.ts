import { basename } from 'node:path';
import type { Answers, Asked, Scorer } from '../evaluator';
import { fault, ofBatch } from '../protocol';
import type { PinnedFiles } from './pinned-files';

/** Gives no score unless the evaluator's files were the pinned ones throughout the call. */
export class PinnedScorer implements Scorer {
  constructor(
    private readonly scorer: Scorer,
    private readonly files: PinnedFiles,
  ) {}

  async callAll(asked: Asked[]): Promise<Answers> {
    const before = this.files.stamp();
    const changed = await this.files.firstChanged();
    if (changed)
      return [
        fault(
          'broken',
          `${basename(changed)} has changed since the worker started. Its operator must restart it and apply the config, which registers the new version`,
        ),
      ];
    const answers = await this.scorer.callAll(asked);
    return this.files.stamp() === before
      ? answers
      : [ofBatch(fault('outage', 'one of its files was written to during the call'), asked.length)];
  }

  close(): Promise<void> {
    return this.scorer.close();
  }
}
