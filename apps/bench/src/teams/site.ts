import { setTimeout as sleep } from 'node:timers/promises';
import { RedisServer } from '@heldout/queue';
import type { RandomStream } from '@heldout/scoring';
import type { Child } from '../fleet/child';
import type { Fleet } from '../fleet/fleet';
import { freePort } from '../fleet/programs';

export const JOB_LOCK_MS = 3000;
const WORKERS = 3;

/** Two gates and three workers, and what can befall them. */
export class Site {
  readonly faults: Record<string, () => Promise<unknown>> = {
    'a gate is killed': () => this.replaceGate(this.random.below(this.gates.length), 'SIGKILL'),
    'a worker is killed': () => this.replaceWorker(this.random.below(WORKERS), 'SIGKILL'),
    'a worker freezes past its lock': async () => {
      const worker = this.random.pick(this.workers);
      worker.signal('SIGSTOP');
      await sleep(3 * JOB_LOCK_MS);
      worker.signal('SIGCONT');
    },
    'Redis is wiped': async () =>
      (await RedisServer.at(this.fleet.redisUrl)).ask((redis) => redis.flushall()),
    'Redis crashes': () => this.fleet.crashRedis(),
    'PostgreSQL crashes': () => this.fleet.crashPostgres(),
    'every process is restarted in turn': async () => {
      for (const slot of this.gates.keys()) await this.replaceGate(slot, 'SIGTERM');
      for (const slot of this.workers.keys()) await this.replaceWorker(slot, 'SIGTERM');
    },
  };

  private constructor(
    private readonly fleet: Fleet,
    private readonly random: RandomStream,
    readonly urls: string[],
    private readonly gates: Child[],
    private readonly workers: Child[],
  ) {}

  static async on(fleet: Fleet, random: RandomStream): Promise<Site> {
    const urls = [fleet.url, `http://127.0.0.1:${await freePort()}`];
    const workers = await Promise.all(Array.from({ length: WORKERS }, () => fleet.startWorker(1)));
    return new Site(fleet, random, urls, [fleet.gate, await startGate(fleet, urls[1]!)], workers);
  }

  private async replaceGate(slot: number, signal: NodeJS.Signals): Promise<void> {
    await this.gates[slot]!.stop(signal);
    this.gates[slot] = await startGate(this.fleet, this.urls[slot]!);
  }

  private async replaceWorker(slot: number, signal: NodeJS.Signals): Promise<void> {
    await this.workers[slot]!.stop(signal);
    this.workers[slot] = await this.fleet.startWorker(1);
  }
}

async function startGate(fleet: Fleet, url: string): Promise<Child> {
  const gate = fleet.heldout('gate', '--port', new URL(url).port);
  await gate.prints(/listening on/);
  return gate;
}
