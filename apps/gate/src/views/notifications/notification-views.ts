import type {
  Caller,
  Notification,
  NotificationsQuery,
  NotificationStatus,
  Page,
  Receiver,
} from '@heldout/contracts';
import type { Database, NotificationRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { assertReachesAll, withinReach } from '../../base/access/reach';
import { Cursors } from '../../base/cursors';
import { DATABASE } from '../../base/options';
import { toPage } from '../../base/paging';
import { bodyOf, type Message } from '../../features/notifications/message';
import { loadReceiver, receiverMeant } from '../../features/notifications/receiver-rows';

@Injectable()
export class NotificationViews {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  /** The fields are named one by one, so that the URL and the secret are never even read. */
  async receivers(caller: Caller): Promise<Receiver[]> {
    assertReachesAll(caller);
    const rows = await this.db.receiver.findMany({
      where: { name: withinReach(caller) },
      select: { name: true, format: true, events: true, arenas: true, origin: true },
      orderBy: { name: 'asc' },
    });
    const receivers: Receiver[] = [];
    for (const { events, arenas, ...row } of rows)
      receivers.push({
        ...row,
        events: events.length > 0 ? events : null,
        arenas: arenas.length > 0 ? arenas : null,
        ...(await this.progressOf(row.name)),
      });
    return receivers;
  }

  async list(caller: Caller, said: string, query: NotificationsQuery): Promise<Page<Notification>> {
    const receiverName = receiverMeant(caller, said);
    const { pausedUntil } = await loadReceiver(this.db, receiverName);
    const cursors = this.cursors.of('notifications', receiverName);
    const rows = await this.db.notification.findMany(
      cursors.newestFirst(query, { receiverName, status: query.status }),
    );
    return toPage(rows, query, cursors.after, (row) => notificationView(row, pausedUntil));
  }

  private async progressOf(receiverName: string) {
    const waiting = { receiverName, status: 'waiting' };
    const stuck = await this.db.notification.findFirst({
      where: { ...waiting, problem: { not: null } },
      orderBy: { number: 'asc' },
      select: { problem: true },
    });
    const delivered = await this.db.notification.aggregate({
      where: { receiverName },
      _max: { deliveredAt: true },
    });
    return {
      waiting: await this.db.notification.count({ where: waiting }),
      problem: stuck?.problem ?? null,
      lastDeliveredAt: delivered._max.deliveredAt?.toISOString() ?? null,
    };
  }
}

function notificationView(row: NotificationRow, pausedUntil: Date): Notification {
  const nextAttemptAt = row.nextAttemptAt > pausedUntil ? row.nextAttemptAt : pausedUntil;
  return {
    ...bodyOf(JSON.parse(row.message) as Message),
    receiver: row.receiverName,
    status: row.status as NotificationStatus,
    attempts: row.attempts,
    problem: row.problem,
    nextAttemptAt: row.status === 'waiting' ? nextAttemptAt.toISOString() : null,
    deliveredAt: row.deliveredAt?.toISOString() ?? null,
  };
}
