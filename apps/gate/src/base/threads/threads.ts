import { DomainRegistry } from '@heldout/scoring';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { THREAD_FILE } from '../options';
import { unavailable } from '../unavailable';
import type { Task } from './task';
import { type PoolLimits, ThreadPool } from './thread-pool';
import { isHeavy } from './weight';

const CHECK_TIMEOUT_MS = 30_000;
const IDLE_MS = 10_000;
const CHECKS: PoolLimits = { threads: 2, heapMb: 512, waiting: 256, idleMs: IDLE_MS };
/** Apart from the checks, so that nothing a proposer sends can keep a verdict waiting. */
const RECORDS: PoolLimits = { threads: 1, heapMb: 4096, waiting: 1024, idleMs: IDLE_MS };
/** An agent thinks between its calls, and should not wait for a new thread at each. */
const RELAYS: PoolLimits = { threads: 1, tasksAThread: 4096, heapMb: 4096, waiting: 0, idleMs: 300_000 };
const RESERVED: PoolLimits = { threads: 1, heapMb: 4096, waiting: 0, idleMs: Infinity };
const MOST_RESERVED = 4;
const MOST_WAITING_TO_RESERVE = 256;

interface Cost {
  /** It can take long though its input is light. */
  isSlow?: boolean;
  timeoutMs?: number;
}

/** Keeps long computations off the event loop. Light ones run in place, and so never wait behind them. */
@Injectable()
export class Threads implements OnApplicationShutdown {
  private readonly checks: ThreadPool;
  private readonly records: ThreadPool;
  private readonly relays: ThreadPool;
  private readonly reserved = new Set<ThreadPool>();
  private readonly waitingToReserve: (() => void)[] = [];

  constructor(
    @Inject(THREAD_FILE) private readonly file: string,
    private readonly domains: DomainRegistry,
  ) {
    this.checks = new ThreadPool(file, CHECKS);
    this.records = new ThreadPool(file, RECORDS);
    this.relays = new ThreadPool(file, RELAYS);
  }

  /** For what a caller sent, which is refused if it takes too long. */
  async check<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    { isSlow, timeoutMs = CHECK_TIMEOUT_MS }: Cost = {},
  ): Promise<Output> {
    return isSlow || isHeavy(input) ? this.checks.run(task, input, timeoutMs) : task(input, this.domains);
  }

  /** For what the gate has stored, which takes as long as it needs. */
  async compute<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    { isSlow }: Pick<Cost, 'isSlow'> = {},
  ): Promise<Output> {
    return isSlow || isHeavy(input) ? this.records.run(task, input) : task(input, this.domains);
  }

  /** For a task that asks the gate on a caller's behalf. However light its input, the answer may be heavy. */
  relay<Input, Item extends object>(
    task: Task<Input, AsyncIterable<Item>>,
    input: Input,
  ): AsyncGenerator<Item, void> {
    return this.relays.stream(task, input);
  }

  /** A thread for tasks that keep state between them. It ends, and frees its memory, when `use` does. */
  async reserve<T>(use: (thread: ThreadPool) => Promise<T>): Promise<T> {
    if (this.waitingToReserve.length >= MOST_WAITING_TO_RESERVE)
      throw unavailable(`${MOST_WAITING_TO_RESERVE} sets are waiting to be read already.`);
    while (this.reserved.size >= MOST_RESERVED)
      await new Promise<void>((resolve) => this.waitingToReserve.push(resolve));
    const thread = new ThreadPool(this.file, RESERVED);
    this.reserved.add(thread);
    try {
      return await use(thread);
    } finally {
      this.reserved.delete(thread);
      this.waitingToReserve.shift()?.();
      await thread.close();
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.checks, this.records, this.relays, ...this.reserved].map((pool) => pool.close()));
  }
}
