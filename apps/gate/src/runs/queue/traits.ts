import type { EvaluatorTraits, Heartbeat } from '@heldout/contracts';
import { Injectable } from '@nestjs/common';

type Said = Pick<Heartbeat, 'id' | 'traits'>;

/** What the workers last said of their evaluators, so that it can be read inside a transaction. */
@Injectable()
export class Traits {
  private workers: Said[] = [];

  noteAll(workers: Said[]): void {
    this.workers = workers;
  }

  note({ id, traits }: Said): void {
    this.workers = [...this.workers.filter((worker) => worker.id !== id), { id, traits }];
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
