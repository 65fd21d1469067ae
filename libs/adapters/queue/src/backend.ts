import { join } from 'node:path';
import { type BlobStore, FolderBlobs, RedisBlobs } from '@heldout/blobs';
import { COMMON } from '@heldout/contracts';
import { messageOf, StartupError } from '@heldout/platform';
import {
  type ConnectionOptions,
  type Job,
  type JobsOptions,
  type Queue,
  createPostgresBackend,
  runMigrations,
  setDefaultBackendFactory,
} from 'bullmq';
import type { Pool } from 'pg';
import { type HighWater, redisHighWater } from './high-water';
import { offerToOthers } from './job-formats';
import { keyPrefixOf } from './names';
import { FAILED_JOB_LIFE_MS } from './options';
import { type FleetRole, markPresent, PRESENCE_EVERY_MS } from './presence';
import { type Turnstile, turnstile } from './rate';
import { RedisServer } from './redis-server';
import { type SavedSheets, sheetsInFolder, sheetsInJobs } from './saved-sheets';
import { localSignals, redisSignals, type Signals } from './signals';

export interface QueueConnection {
  connection: ConnectionOptions;
  prefix?: string;
  skipVersionCheck?: boolean;
}

export interface NewJob {
  name: string;
  data: unknown;
  opts: JobsOptions;
}

/** The queues of one team's evaluators, or the common ones, and what travels beside their jobs. */
export interface QueueSpace {
  /** Waits out an outage: for consumers, and for a worker that holds a result. */
  patient: QueueConnection;
  /** Fails at once in an outage: for the gate, whose reconciler queues the work later. */
  prompt: QueueConnection;
  /** A limit on calls that the whole fleet shares. */
  turnstile(name: string, perMinute: number): Turnstile;
  signals: Signals;
  /** Where a job's worker leaves the files that its report names, until a gate has taken them. */
  parcelsOf(jobId: string): BlobStore;
}

/** Where BullMQ keeps its jobs. Nothing else differs between the two ways to run. */
export interface QueueBackend {
  space(name: string): QueueSpace;
  savedSheets: SavedSheets;
  /** A memory that outlasts a change of database, where there is one. */
  highWater: HighWater;
  add(queue: Queue, jobs: NewJob[]): Promise<unknown>;
  /** Ends a consumer's turn with a job whose format it cannot read. */
  leaveAlone(job: Job): Promise<void>;
  /** Fails unless `queue` could take a job now. */
  probe(queue: Queue): Promise<unknown>;
}

/** `home` is the space in which this process shows that it is there. */
export async function redisBackend(url: string, role: FleetRole, home = COMMON): Promise<QueueBackend> {
  const server = await RedisServer.at(url).catch((error: unknown) => {
    throw new StartupError(`REDIS_URL: cannot use Redis: ${messageOf(error)}.`);
  });
  const policy = server.info['maxmemory_policy'];
  if (policy !== undefined && policy !== 'noeviction') {
    throw new StartupError(
      `REDIS_URL: Redis may drop jobs under maxmemory-policy ${policy}. Set it to noeviction.`,
    );
  }
  const shared = server.client('patient');
  const prober = server.client('prompt');
  const announce = () => markPresent(prober, role, home);
  await prober
    .connect()
    .then(announce)
    .catch((error: unknown) => {
      if (!messageOf(error).includes('NOPERM')) return;
      throw new StartupError(
        `REDIS_URL: its user cannot reach the keys ${keyPrefixOf(home)}:*. A team's user needs "heldout worker --team" with that team's name.`,
      );
    });
  setInterval(() => void announce().catch(() => {}), PRESENCE_EVERY_MS).unref();
  const patient = server.connection('patient');
  const prompt = server.connection('prompt');
  return {
    space(space) {
      const prefix = keyPrefixOf(space);
      return {
        patient: { prefix, connection: patient },
        // A queue that met an outage while it asked for the version would stay broken.
        prompt: { prefix, connection: prompt, skipVersionCheck: true },
        turnstile: (name, perMinute) => turnstile(space, name, perMinute, shared),
        signals: redisSignals(shared, space),
        // A result waits no longer than this for a gate that can store it.
        parcelsOf: (jobId) => new RedisBlobs(shared, `${prefix}:parcel:${jobId}`, FAILED_JOB_LIFE_MS),
      };
    },
    savedSheets: sheetsInJobs,
    highWater: redisHighWater(prober),
    add: (queue, jobs) => queue.addBulk(jobs),
    leaveAlone: offerToOthers,
    probe: announce,
  };
}

/** Switches every queue in this process to BullMQ's PostgreSQL backend. `folder` is for work in hand. */
export async function postgresBackend(pool: Pool, folder: string): Promise<QueueBackend> {
  const client = await pool.connect();
  await runMigrations(client).finally(() => client.release());
  setDefaultBackendFactory(createPostgresBackend);
  // BullMQ's types describe the default backend's connections only.
  const shared = { connection: pool as unknown as ConnectionOptions };
  const signals = localSignals();
  return {
    space: (space) => ({
      patient: shared,
      prompt: shared,
      turnstile: (name, perMinute) => turnstile(space, name, perMinute),
      signals,
      parcelsOf: (jobId) => new FolderBlobs(join(folder, jobId)),
    }),
    savedSheets: sheetsInFolder(folder),
    highWater: (_name, level) => Promise.resolve(level),
    // This backend's addBulk makes and drops two tables, which costs more than adding a dozen jobs singly.
    add: async (queue, jobs) => {
      for (const { name, data, opts } of jobs) await queue.add(name, data, opts);
    },
    // There is no other process.
    leaveAlone: () => Promise.resolve(),
    probe: (queue) => queue.isPaused(),
  };
}
