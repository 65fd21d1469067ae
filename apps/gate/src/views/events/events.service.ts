import { type Caller, type EventsQuery, GateError, type GateEvent } from '@heldout/contracts';
import type { Database, Prisma } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { assertArenaExists } from '../../arenas/state/arena-state';
import { teamOfCaller, withinReach } from '../../base/access/reach';
import { EventFeed } from '../../base/event-feed';
import { eventOf } from '../../base/event-of';
import { DATABASE } from '../../base/options';
import { TokensService } from '../../features/tokens/tokens.service';

const BATCH = 500;
const HEARTBEAT_MS = 15_000;

@Injectable()
export class EventsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly feed: EventFeed,
    private readonly tokens: TokensService,
  ) {}

  async open(
    caller: Caller,
    { arena, after }: EventsQuery,
    signal: AbortSignal,
  ): Promise<AsyncIterable<string>> {
    const arenas = withinReach(caller, arena);
    await assertArenaExists(this.db, arena);
    const latest = (await this.lastEventOf(caller))?.number ?? 0n;
    const start = after === undefined ? latest : BigInt(after);
    if (start <= latest) return this.frames(caller, arenas, start, signal);
    throw new GateError(
      'INVALID_FIELD',
      `There is no event ${String(start)} yet, so resuming there would skip some.`,
      {
        field: 'after',
        hint: 'The id is from another gate, or from before a restore. Start again from 0.',
      },
    );
  }

  private lastEventOf(caller: Caller, upTo?: bigint) {
    return this.db.event.findFirst({
      where: { teamName: teamOfCaller(caller), number: { lte: upTo } },
      orderBy: { number: 'desc' },
      select: { id: true, number: true },
    });
  }

  private async *frames(caller: Caller, arenaName: Prisma.StringFilter, after: bigint, signal: AbortSignal) {
    const changes = this.feed.subscribe(undefined, signal);
    try {
      // An id with no data gives the client its place, so it can resume even if no event has come.
      yield `retry: 1000\nid: ${String(after)}\n\n`;
      let cursor = (await this.lastEventOf(caller, after))?.id ?? 0n;
      let sentAt = performance.now();
      while (!changes.ended()) {
        const rows = await this.db.event.findMany({
          where: { id: { gt: cursor }, arenaName },
          orderBy: { id: 'asc' },
          take: BATCH,
        });
        if (rows.length > 0 || performance.now() - sentAt >= HEARTBEAT_MS / 2) {
          if (!(await this.tokens.isLive(caller))) return;
          yield rows.map(eventOf).map(frameOf).join('') || ': waiting\n\n';
          cursor = rows.at(-1)?.id ?? cursor;
          sentAt = performance.now();
        }
        if (rows.length < BATCH) await changes.next(HEARTBEAT_MS);
      }
    } finally {
      changes.end();
    }
  }
}

const frameOf = (event: GateEvent) =>
  `id: ${event.id}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
