import { type JsonObject, teamOf } from '@heldout/contracts';
import { LOG, type Log } from '@heldout/platform';
import { type Database, lockEvents, type Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { EventFeed } from './event-feed';
import { Meters } from './meters';
import { DATABASE } from './options';

export interface NewEvent {
  arena: string;
  type: string;
  subject: string;
  data: JsonObject;
}

type FollowUp = () => Promise<void> | void;

/** One transaction, with what must follow from it. */
export interface Work {
  readonly tx: Transaction;
  /** Stored with the commit, so an event exists exactly when its change does. */
  announce(event: NewEvent): void;
  /** For meters, and for the queue, which is never called inside a transaction. The reconciler makes up for a lost call. */
  afterCommit(task: FollowUp): void;
}

@Injectable()
export class Transactions {
  private readonly followUps = new Set<Promise<void>>();

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LOG) private readonly log: Log,
    private readonly feed: EventFeed,
    private readonly meters: Meters,
  ) {}

  /** Inside `change`, use `work.tx` only: on PGlite any other query would wait for this one to end. */
  async run<T>(change: (work: Work) => Promise<T>): Promise<T> {
    const events: NewEvent[] = [];
    const tasks: FollowUp[] = [];
    const result = await this.db.$transaction(async (tx) => {
      const value = await change({
        tx,
        announce: (event) => events.push(event),
        afterCommit: (task) => tasks.push(task),
      });
      if (events.length > 0) await storeEvents(tx, events);
      return value;
    });

    for (const { arena, type, subject, data } of events) {
      this.log.info({ arena, subject, ...data }, type);
      this.meters.countEvent(arena, type, data);
    }
    if (events.length > 0) this.feed.wake();
    tasks.forEach((task) => this.follow(task));
    return result;
  }

  async settled(): Promise<void> {
    while (this.followUps.size > 0) await Promise.all(this.followUps);
  }

  private follow(task: FollowUp): void {
    const followUp = Promise.resolve()
      .then(task)
      .catch((err: unknown) => this.log.warn({ err }, 'left to the reconciler'))
      .finally(() => this.followUps.delete(followUp));
    this.followUps.add(followUp);
  }
}

async function storeEvents(tx: Transaction, events: NewEvent[]): Promise<void> {
  await lockEvents(tx);
  await tx.event.createMany({
    data: events.map(({ arena, type, subject, data }) => ({
      teamName: teamOf(arena),
      arenaName: arena,
      type,
      subject,
      data: JSON.stringify(data),
    })),
  });
}
