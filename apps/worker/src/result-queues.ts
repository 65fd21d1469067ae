import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { type Log, LOG, logQueueError } from '@heldout/platform';
import { type QueueBackend, resultsQueueOf } from '@heldout/queue';
import { Queue } from 'bullmq';

export const BACKEND = Symbol('the queue backend');
export const HOME = Symbol('the space in which this worker sends its heartbeats');

/** A report goes back through the space that its job came from, since the gate believes it from no other. */
@Injectable()
export class ResultQueues implements OnApplicationShutdown {
  private readonly queues = new Map<string, Queue>();
  readonly home: Queue;

  constructor(
    @Inject(BACKEND) private readonly backend: QueueBackend,
    @Inject(LOG) private readonly log: Log,
    @Inject(HOME) home: string,
  ) {
    this.home = this.of(home);
  }

  of(space: string): Queue {
    let queue = this.queues.get(space);
    if (!queue) {
      queue = new Queue(resultsQueueOf(space), this.backend.space(space).patient);
      queue.on('error', (err) => logQueueError(this.log, err));
      this.queues.set(space, queue);
    }
    return queue;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.close()));
  }
}
