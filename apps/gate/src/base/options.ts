import type { LastingStore } from '@heldout/blobs';
import type { HeldoutClient } from '@heldout/client';
import type { NewGeneration } from '@heldout/contracts';
import type { SigningKey } from '@heldout/ledger';
import type { Log, MetricsRegistry } from '@heldout/platform';
import type { QueueBackend } from '@heldout/queue';
import type { DomainRegistry } from '@heldout/scoring';
import type { Pool } from 'pg';

export interface GateLimits {
  /** For each token, at each gate. */
  requestsPerMinute: number;
  /** For each token: its queued proposals in one arena, and its queued sweeps. */
  maxBacklog: number;
  /** Faults of the infrastructure that one shard may meet before its run fails. */
  shardRetries: number;
  /** How long a sweep is kept after its end, and a discovery after its start. */
  sweepRetentionMs: number;
  /** Of one strategy's blobs together. */
  strategyBlobBytes: number;
  /** The quota on blobs of a proposer that has been given none. */
  tokenBlobBytes: number;
  /** How long a blob that was sent waits for a strategy to hold it. */
  unusedBlobMs: number;
}

export type EvolveOnce = (callersClient: HeldoutClient, body: NewGeneration) => Promise<object>;

export interface GateOptions {
  pool: Pool;
  backend: QueueBackend;
  /** Without one, strategies are text alone. */
  blobStore?: LastingStore;
  /** No other gate shares its database, so an upload that is under way at its start was cut off. */
  isAlone?: boolean;
  domains: DomainRegistry;
  /** The URL of a module whose default export is `gateThread` of the same domains. */
  threadFile: string;
  /** Asked again whenever the ledger calls for a key that is not yet loaded. The last is the newest. */
  readSigningKeys: () => SigningKey[];
  metrics: MetricsRegistry;
  adminToken: string;
  /** An auditor's token, for one that starts beside the gate and before any admin could make it one. */
  auditorToken?: string;
  /** Starts the gate closed. Until `open` is called, this is an admin's token, and the only one that can add or change anything. */
  configToken?: string;
  /** Gives the gate POST /v1/sign-in, where a browser on this machine trades it for the admin token. */
  signInCode?: string;
  /** The arena that the short routes, such as /stats, stand for. */
  shortRoutesArena: string;
  /** Gives the gate POST /evolve. A deployed gate has none, and so holds no proposer. */
  evolveOnce?: EvolveOnce;
  /** Arenas whose config file names `errorControl: per-trial`, which an upgrade leaves as it is. */
  keepsPerTrial?: string[];
  limits: GateLimits;
  jobLockMs: number;
  log: Log;
  host: string;
  port: number;
  /** Whether to apply pending migrations, or refuse to start while there are any. */
  migrate: boolean;
}

export const LIMITS_IN_FORCE = Symbol('GateLimits');
export const SET_TOKENS = Symbol('the tokens that are settings');
export const EVOLVE_ONCE = Symbol('EvolveOnce');
export const KEEPS_PER_TRIAL = Symbol('the arenas that keep per-trial');
export const THREAD_FILE = Symbol('the file that threads load');
export const BLOB_STORE = Symbol('LastingStore');
export const DATABASE = Symbol('Database');
export const QUEUE_BACKEND = Symbol('QueueBackend');
export const JOB_LOCK_MS = Symbol('how long a job is held without renewal');
