import { LOG, type Log, repeat, type Repeating } from '@heldout/platform';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { DATABASE } from './options';

const POLL_MS = 200;
/** With nobody listening, the feed reads at every nth poll only, to keep its place. */
const IDLE_POLLS = 25;
const BATCH = 1000;

export interface Subscription {
  /** Resolves once an event has come since the last call, time is up, or the subscription has ended. */
  next(timeoutMs: number): Promise<void>;
  ended(): boolean;
  end(): void;
}

interface Listener {
  subject: string | undefined;
  ring(): void;
  end(): void;
}

/**
 * Tells this gate's waiting requests that something has happened. Its own commits wake it at once, and it
 * polls for those of other gates: one query however many wait, and no LISTEN for a pooler to break.
 */
@Injectable()
export class EventFeed {
  private readonly listeners = new Set<Listener>();
  private polling: Repeating | undefined;
  private seen = 0n;
  private polls = 0;
  private stopped = false;

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LOG) private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    this.seen = await this.latestId();
    this.polling = repeat(
      () => this.poll(),
      POLL_MS,
      (err) => this.log.debug({ err }, 'events not read'),
    );
  }

  /** Lets every held request answer, so that the server can close. */
  async stop(): Promise<void> {
    this.stopped = true;
    for (const listener of this.listeners) listener.end();
    await this.polling?.stop();
  }

  wake(): void {
    if (this.listeners.size > 0) this.polling?.wake();
  }

  /** For a change that makes no event. Only this gate's requests hear of it. */
  ring(subject: string): void {
    for (const listener of this.listeners) if (listener.subject === subject) listener.ring();
  }

  private async latestId(): Promise<bigint> {
    return (await this.db.event.findFirst({ orderBy: { id: 'desc' }, select: { id: true } }))?.id ?? 0n;
  }

  /** Subscribe before reading the state, so that a change between the two is not missed. */
  subscribe(subject: string | undefined, signal: AbortSignal): Subscription {
    let rung = false;
    let resume = () => {};
    const listener: Listener = {
      subject,
      ring() {
        rung = true;
        resume();
      },
      end: () => {
        this.listeners.delete(listener);
        resume();
      },
    };
    if (!this.stopped && !signal.aborted) this.listeners.add(listener);
    signal.addEventListener('abort', () => listener.end(), { once: true });

    const ended = () => !this.listeners.has(listener);
    const next = async (timeoutMs: number) => {
      let timer: NodeJS.Timeout | undefined;
      if (!rung && !ended())
        await new Promise<void>((resolve) => (timer = setTimeout((resume = resolve), timeoutMs)));
      clearTimeout(timer);
      rung = false;
    };
    return { next, ended, end: () => listener.end() };
  }

  private async poll(): Promise<void> {
    if (this.listeners.size === 0 && ++this.polls % IDLE_POLLS !== 0) return;
    const events = await this.db.event.findMany({
      where: { id: { gt: this.seen } },
      orderBy: { id: 'asc' },
      select: { id: true, subject: true },
      take: BATCH,
    });
    if (events.length === 0) return;
    this.seen = events.at(-1)!.id;
    const subjects = new Set(events.map(({ subject }) => subject));
    for (const listener of this.listeners) {
      if (listener.subject === undefined || subjects.has(listener.subject)) listener.ring();
    }
    if (events.length === BATCH) this.polling?.wake();
  }
}
