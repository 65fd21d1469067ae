import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import type { ShardTask } from '@heldout/contracts';
import { domains } from '@heldout/domains';
import { messageOf } from '@heldout/platform';
import { consumerOptions, builtInQueueName } from '@heldout/queue';
import {
  type FailureStatus,
  InfrastructureFault,
  isBuiltIn,
  type Note,
  noteOf,
  ScoreSheet,
  shapeOf,
  statusWithoutAnswer,
} from '@heldout/scoring';
import { Piscina } from 'piscina';
import type { ThreadReply, ThreadTask } from '../shard-thread';
import type { Scorer } from './scorer';
import { watch } from './watchdog';

const THREAD_HEAP_MB = 512;
const THREAD_NURSERY_MB = 6;
/** A thread takes a quarter of a second to start, and some 25 MB to keep. */
const THREAD_IDLE_MS = 15_000;

export interface ScoredShard {
  sheet: ScoreSheet;
  busyMs: number;
}

interface Interruption {
  cell: number;
  status: FailureStatus;
  failure: string;
}

/** Scores shards off the event loop that renews the queue's locks, and outlives a strategy that hangs or crashes. */
export class ScoringThreads implements Scorer {
  private readonly pool: Piscina<ThreadTask, ThreadReply>;
  private closed = false;

  constructor(readonly count: number) {
    this.pool = new Piscina({
      filename: new URL('shard-thread.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: count,
      idleTimeout: THREAD_IDLE_MS,
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB, maxYoungGenerationSizeMb: THREAD_NURSERY_MB },
    });
    // A thread that dies between tasks is replaced, and has no task to blame.
    this.pool.on('error', () => {});
  }

  /** One job more than there are threads, so that no thread idles while a result is handed in. */
  consumers(jobLockMs: number): ReturnType<Scorer['consumers']> {
    const options = consumerOptions(this.count + 1, jobLockMs);
    return domains.all.filter(isBuiltIn).map((domain) => ({ queue: builtInQueueName(domain), options }));
  }

  /** Throws only for a fault of the infrastructure. */
  async score(task: ShardTask): Promise<ScoredShard> {
    const domain = domains.get(task.domain);
    const shape = shapeOf(domain, task);
    const { timeoutMs } = domain.timing(task.config);
    const notes = new Map<number, Note>();
    const startedAt = performance.now();
    let cells = new SharedArrayBuffer(ScoreSheet.bytesFor(shape));

    for (let interrupted = false; ; interrupted = true) {
      const sheet = new ScoreSheet(shape, cells, notes);
      const ending = await this.runOnThread(task, sheet, cells, timeoutMs);
      if ('fault' in ending) throw new InfrastructureFault(ending.fault);
      if ('slices' in ending) {
        sheet.slices = ending.slices;
        return { sheet, busyMs: interrupted ? performance.now() - startedAt : ending.busyMs };
      }
      // The next thread gets a copy, since the dying one may still write.
      cells = cells.slice(0);
      new ScoreSheet(shape, cells).forfeit(
        ending.cell,
        statusWithoutAnswer(task, ending.cell, ending.status),
      );
      const note = noteOf(task, ending.cell, ending);
      if (note) notes.set(ending.cell, note);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.pool.destroy();
  }

  private async runOnThread(
    task: ShardTask,
    sheet: ScoreSheet,
    cells: SharedArrayBuffer,
    timeoutMs: number,
  ): Promise<ThreadReply | Interruption> {
    const { port1: port, port2: threadPort } = new MessageChannel();
    const started = new Int32Array(new SharedArrayBuffer(4));
    const kill = new AbortController();
    let overdueCell: number | undefined;
    const position = () => {
      const cell = sheet.firstEmpty();
      return Atomics.load(started, 0) && cell < sheet.size ? cell : undefined;
    };
    const endWatch = watch(timeoutMs, {
      position,
      onOverdue(cell) {
        overdueCell = cell;
        port.postMessage('stop');
      },
      onUnresponsive: () => kill.abort(),
    });

    try {
      return await this.pool.run(
        { task, cells, started, port: threadPort },
        { transferList: [threadPort], signal: kill.signal },
      );
    } catch (error) {
      if (this.closed) throw error;
      if (overdueCell !== undefined)
        return { cell: overdueCell, status: 'timeout', failure: `It ran for more than ${timeoutMs} ms.` };
      const cell = position();
      if (cell === undefined) throw error;
      return { cell, status: 'crashed', failure: messageOf(error) };
    } finally {
      endWatch();
      for (let next; (next = receiveMessageOnPort(port));)
        sheet.notes.set(...(next.message as [number, Note]));
      port.close();
    }
  }
}
