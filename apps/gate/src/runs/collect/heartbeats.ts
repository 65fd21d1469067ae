import type { Heartbeat } from '@heldout/contracts';
import { type Database, WORKER_SILENCE_MS } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { DATABASE } from '../../base/options';
import { Traits } from '../queue/traits';

/** Keeps the list of workers. */
@Injectable()
export class Heartbeats {
  private readonly listeners: ((beat: Heartbeat) => Promise<void>)[] = [];

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly traits: Traits,
  ) {}

  afterEach(listener: (beat: Heartbeat) => Promise<void>): void {
    this.listeners.push(listener);
  }

  async forgetTheSilent(): Promise<void> {
    await this.db.worker.deleteMany({ where: { seenAt: { lt: new Date(Date.now() - WORKER_SILENCE_MS) } } });
  }

  /** Dated by when it was sent, so that one which lay in the queue does not bring a dead worker back. */
  async note(beat: Heartbeat, sentAtMs: number): Promise<void> {
    const { leaving, ...worker } = beat;
    const row = { ...worker, seenAt: new Date(sentAtMs) };
    if (!leaving) this.traits.note(beat);
    if (leaving) await this.db.worker.deleteMany({ where: { id: worker.id } });
    else await this.db.worker.upsert({ where: { id: worker.id }, create: row, update: row });
    for (const listener of this.listeners) await listener(beat);
  }
}
