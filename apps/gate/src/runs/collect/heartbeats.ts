import { COMMON, DEFAULT_TEAM, type Heartbeat } from '@heldout/contracts';
import { spaceOf } from '@heldout/queue';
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
  async note(space: string, sent: Heartbeat, sentAtMs: number): Promise<void> {
    const beat = believedFrom(space, sent);
    const { leaving, ...worker } = beat;
    const row = { ...worker, space, seenAt: new Date(sentAtMs) };
    const key = { space, id: worker.id };
    if (!leaving) this.traits.note(row);
    if (leaving) await this.db.worker.deleteMany({ where: key });
    else await this.db.worker.upsert({ where: { space_id: key }, create: row, update: row });
    for (const listener of this.listeners) await listener(beat);
  }
}

/** A worker speaks only for the queues of its own space. A common one may also have the default team's evaluators. */
function believedFrom(space: string, beat: Heartbeat): Heartbeat {
  const spaces = space === COMMON ? [COMMON, DEFAULT_TEAM] : [space];
  const isOwn = (queue: string) => spaces.includes(spaceOf(queue));
  const own = <Value>(byQueue: Record<string, Value>) =>
    Object.fromEntries(Object.entries(byQueue).filter(([queue]) => isOwn(queue)));
  return { ...beat, queues: beat.queues.filter(isOwn), pins: own(beat.pins), traits: own(beat.traits) };
}
