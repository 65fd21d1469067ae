import type { EvaluatorTraits } from '@heldout/contracts';
import type { WorkerTraits } from '@heldout/store';
import { Injectable } from '@nestjs/common';

/** What the workers last said of their evaluators, so that it can be read inside a transaction. */
@Injectable()
export class Traits {
  private workers: WorkerTraits[] = [];

  noteAll(workers: WorkerTraits[]): void {
    this.workers = workers;
  }

  note({ space, id, traits }: WorkerTraits): void {
    this.workers = [
      ...this.workers.filter((worker) => worker.id !== id || worker.space !== space),
      { space, id, traits },
    ];
  }

  /** Where its workers differ, as in a rolling restart, what holds for all of them. */
  of(queue: string): EvaluatorTraits {
    const all = this.workers.flatMap(({ traits }) => traits[queue] ?? []);
    return all.length === 0
      ? { batch: 1, repeatable: false }
      : {
          batch: Math.min(...all.map(({ batch }) => batch)),
          repeatable: all.every(({ repeatable }) => repeatable),
        };
  }
}
