import { teamOf } from '@heldout/contracts';
import type { Database, EventRow, ReceiverRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { eventOf } from '../../base/event-of';
import { DATABASE } from '../../base/options';
import { type Message, messageId } from './message';
import { TOPICS } from './topics/topics';

const BATCH = 100;

type Reader = Pick<ReceiverRow, 'name' | 'events' | 'arenas' | 'seenEventId'>;

interface Told {
  event: EventRow;
  message: Message;
}

/**
 * Turns events into notifications. An event is stored with the change that it tells, and a receiver's place among
 * the events moves only with the notifications that they make. So a gate that dies at any point loses none.
 */
@Injectable()
export class Outbox {
  constructor(@Inject(DATABASE) private readonly db: Database) {}

  /** True if more events may be waiting. */
  async fill(): Promise<boolean> {
    const readers = await this.db.receiver.findMany({
      select: { name: true, events: true, arenas: true, seenEventId: true },
      orderBy: { seenEventId: 'asc' },
    });
    if (!readers[0]) return false;
    const events = await this.db.event.findMany({
      where: { id: { gt: readers[0].seenEventId } },
      orderBy: { id: 'asc' },
      take: BATCH,
    });
    const last = events.at(-1);
    if (!last) return false;

    const told: Told[] = [];
    for (const event of events) told.push(...(await this.toldBy(event)));
    for (const reader of readers.filter(({ seenEventId }) => seenEventId < last.id)) {
      const messages = told.filter((each) => isFor(reader, each)).map(({ message }) => message);
      await this.store(reader, messages, last.id);
    }
    return events.length === BATCH;
  }

  private async toldBy(row: EventRow): Promise<Told[]> {
    const event = eventOf(row);
    const told: Told[] = [];
    for (const topic of TOPICS) {
      const news = await topic.newsOf(this.db, event);
      if (!news) continue;
      const message = {
        id: messageId(topic.type, event.arena, news.key),
        type: topic.type,
        timestamp: event.at,
        arena: event.arena,
        summary: news.summary,
        lines: news.lines,
        data: news.data,
      };
      told.push({ event: row, message });
    }
    return told;
  }

  private store({ name, seenEventId }: Reader, messages: Message[], upTo: bigint): Promise<void> {
    return this.db.$transaction(async (tx) => {
      const moved = await tx.receiver.updateMany({
        where: { name, seenEventId },
        data: { seenEventId: upTo },
      });
      // Another gate was first, or the receiver is gone.
      if (moved.count === 0 || messages.length === 0) return;
      await tx.notification.createMany({
        data: messages.map((message) => ({
          receiverName: name,
          id: message.id,
          message: JSON.stringify(message),
          nextAttemptAt: new Date(),
        })),
        skipDuplicates: true,
      });
    });
  }
}

const allows = (chosen: string[], name: string) => chosen.length === 0 || chosen.includes(name);

const isFor = ({ name, events, arenas, seenEventId }: Reader, { event, message }: Told) =>
  event.id > seenEventId &&
  teamOf(name) === teamOf(event.arenaName) &&
  allows(events, message.type) &&
  allows(arenas, event.arenaName);
