import { Readable } from 'node:stream';
import { MessageChannel } from 'node:worker_threads';
import { codeOf } from '@heldout/platform';
import { Piscina } from 'piscina';
import { letOthersRun } from '../in-slices';
import { unavailable } from '../unavailable';
import { pack } from './parcel';
import { outputOf, type Task, type TaskCall, type TaskReply, tooCostly } from './task';

/** A main thread's 984 KiB, and the 192 that Node keeps back. With more, deeper code would pass than can be run. */
const STACK_MB = (984 + 192) / 1024;
/** The bytes of an upload are freed when this fills. With V8's default, a hundred megabytes of them pile up. */
const NURSERY_MB = 6;

export interface PoolLimits {
  threads: number;
  /** More than one suits only tasks that mostly wait. */
  tasksAThread?: number;
  heapMb: number;
  /** Tasks that may wait for a thread. */
  waiting: number;
  /** How long a thread lives with nothing to do. */
  idleMs: number;
}

/** Threads that start when there is work. */
export class ThreadPool {
  private readonly pool: Piscina<TaskCall, TaskReply>;
  private unanswered = 0;

  constructor(
    filename: string,
    private readonly limits: PoolLimits,
  ) {
    this.pool = new Piscina({
      filename,
      minThreads: 0,
      maxThreads: limits.threads,
      concurrentTasksPerWorker: limits.tasksAThread ?? 1,
      // By default an idle thread is frozen, and would not see its sockets close.
      atomics: limits.tasksAThread ? 'disabled' : 'sync',
      idleTimeout: limits.idleMs,
      recordTiming: false,
      resourceLimits: {
        maxOldGenerationSizeMb: limits.heapMb,
        maxYoungGenerationSizeMb: NURSERY_MB,
        stackSizeMb: STACK_MB,
      },
    });
    // A thread that dies between tasks has no task to blame, and the next task starts another.
    this.pool.on('error', () => {});
  }

  async run<Input, Output>(
    { name }: Task<Input, Output | Promise<Output>>,
    input: Input,
    timeoutMs?: number,
  ): Promise<Output> {
    return (await this.call({ name, timeoutMs }, input)) as Output;
  }

  /** Gives what a task yields, as it comes. Each item is copied whole, so it should be light, or bytes. */
  async *stream<Input, Item extends object>(
    { name }: Task<Input, AsyncIterable<Item>>,
    input: Input,
  ): AsyncGenerator<Item, void> {
    const { port1: ours, port2: theirs } = new MessageChannel();
    const items = new Readable({ objectMode: true, read: () => {} });
    ours.on('message', (item) => items.push(item));
    this.call({ name, port: theirs }, input).catch((error: unknown) => items.destroy(error as Error));
    try {
      yield* items;
    } finally {
      ours.close();
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private async call(call: Omit<TaskCall, 'input'>, input: unknown): Promise<unknown> {
    const { threads, tasksAThread = 1, waiting } = this.limits;
    if (this.unanswered >= threads * tasksAThread + waiting)
      throw unavailable('Too many requests are waiting to be checked.');
    this.unanswered++;
    try {
      // The caller may have held the event loop for a while already.
      await letOthersRun();
      const transferList = call.port ? [call.port] : [];
      const output = await outputOf(
        await this.pool.run({ ...call, input: await pack(input) }, { transferList }),
      );
      await letOthersRun();
      return output;
    } catch (error) {
      throw codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? tooCostly('memory') : error;
    } finally {
      this.unanswered--;
    }
  }
}
