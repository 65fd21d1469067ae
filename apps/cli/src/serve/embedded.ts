import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LastingFolder } from '@heldout/blobs';
import { DEFAULT_HOST, tokenFileIn } from '@heldout/cli-kit';
import { HeldoutClient } from '@heldout/client';
import type { Evaluator } from '@heldout/evaluators';
import { type EvolveOnce, newTokenSecret, startGate } from '@heldout/gate';
import { SigningKey } from '@heldout/ledger';
import { type Log, readTextFile, setting, StartupError } from '@heldout/platform';
import { postgresBackend } from '@heldout/queue';
import { loadEmbedded, outageOf } from '@heldout/store';
import { startWorker } from '@heldout/worker';
import { blobFolderIn, cacheFolderIn, DataFolder, keyFileIn } from './data-folder';
import { gateSettings, signingKeyReader } from './gate-settings';

const BETWEEN_LOOKS_MS = 50;

export interface EmbeddedOptions {
  data: string;
  host: string;
  port: number;
  threads: number;
  migrate: boolean;
  log: Log;
  auditorToken?: string;
  signInCode?: string;
  evolveOnce?: EvolveOnce;
  keepsPerTrial?: string[];
  evaluators?: Evaluator[];
  /** Until this has ended, the gate takes changes from its client alone, and nothing is scored or signed. */
  configure?: (client: HeldoutClient) => Promise<void>;
}

export interface Embedded {
  url: string;
  adminToken: string;
  /** Undefined when the token is a setting. */
  adminTokenFile?: string;
  close(): Promise<void>;
}

/** The same gate and worker that run apart, in one process on PGlite. */
export async function startEmbedded({
  data,
  threads,
  evaluators,
  configure,
  log,
  ...server
}: EmbeddedOptions): Promise<Embedded> {
  const settings = gateSettings(log);
  const folder = new DataFolder(data);
  const { readSigningKeys, adminToken, adminTokenFile, postgres, backend } = await openFolder(folder, log);
  const blobStore = await openBlobFolder(folder);
  const configToken = configure && newTokenSecret();
  const gate = await startGate({
    ...settings,
    ...server,
    pool: postgres.pool(),
    backend,
    blobStore,
    readSigningKeys,
    adminToken,
    configToken,
    isAlone: true,
    log,
  });
  await configure?.(new HeldoutClient({ url: gate.url, token: configToken }));
  const worker = await startWorker({
    backend,
    threads,
    evaluators,
    jobLockMs: settings.jobLockMs,
    metrics: settings.metrics,
    log,
  });
  if (configure) await gate.open();
  if (evaluators?.length)
    await untilKnown(worker.id, new HeldoutClient({ url: gate.url, token: adminToken }));

  return {
    url: gate.url,
    adminToken,
    adminTokenFile,
    async close() {
      await worker.close();
      await gate.close();
      await postgres.close();
      folder.release();
    },
  };
}

/** An arena that is opened over the API takes its pin from the workers that the gate has heard from. */
async function untilKnown(workerId: string, client: HeldoutClient): Promise<void> {
  while (!(await client.fleet()).workers.some(({ id }) => id === workerId)) await sleep(BETWEEN_LOOKS_MS);
}

/** A gate on a free loopback port, whose folder is gone afterwards. */
export async function withThrowawayGate<T>(
  threads: number,
  log: Log,
  use: (gate: Embedded) => Promise<T>,
): Promise<T> {
  const data = mkdtempSync(join(tmpdir(), 'heldout-'));
  process.once('exit', () => rmSync(data, { recursive: true, force: true }));
  process.once('SIGINT', () => process.exit(130));
  const gate = await startEmbedded({ data, host: DEFAULT_HOST, port: 0, threads, migrate: true, log });
  return use(gate).finally(() => gate.close());
}

/** The key comes before the database, since a ledger without its key cannot be opened. */
async function openFolder(folder: DataFolder, log: Log) {
  const { openEmbeddedPostgres } = await loadEmbedded();
  try {
    const keyFile = setting('HELDOUT_SIGNING_KEY_FILE') ?? (await keptKeyFile(folder));
    const readSigningKeys = signingKeyReader(keyFile);
    const admin = await adminTokenOf(folder);
    const postgres = await openEmbeddedPostgres(folder.database, (err) =>
      log.warn({ err }, 'database error'),
    );
    const backend = await postgresBackend(postgres.pool('queue'), folder.workInHand);
    return { readSigningKeys, ...admin, postgres, backend };
  } catch (error) {
    const outage = outageOf(error);
    throw outage ? new StartupError(`--data: cannot use ${folder.path}. ${outage}`) : error;
  }
}

/** The data folder is locked, so whatever is unfinished or cached there was left by a process that has ended. */
async function openBlobFolder({ path }: DataFolder): Promise<LastingFolder> {
  const store = new LastingFolder(blobFolderIn(path));
  await store.discardUnfinished(new Date());
  rmSync(cacheFolderIn(path), { recursive: true, force: true, maxRetries: 2 });
  return store;
}

function keptKeyFile(folder: DataFolder): Promise<string> {
  const file = keyFileIn(folder.path);
  if (existsSync(folder.database) && !existsSync(file)) {
    throw new StartupError(
      `${folder.path} has a ledger but no signing-key.pem. Restore it, or set HELDOUT_SIGNING_KEY_FILE.`,
    );
  }
  return folder.keepSecret(file, () => SigningKey.generatePem());
}

async function adminTokenOf(folder: DataFolder): Promise<Pick<Embedded, 'adminToken' | 'adminTokenFile'>> {
  const given = setting('HELDOUT_ADMIN_TOKEN');
  if (given) return { adminToken: given };
  const adminTokenFile = await folder.keepSecret(tokenFileIn(folder.path), () => `${newTokenSecret()}\n`);
  const adminToken = readTextFile(adminTokenFile, '--data').trim();
  if (!/^\S+$/.test(adminToken))
    throw new StartupError(`${adminTokenFile} holds no token. Delete it, and a new one is made.`);
  return { adminToken, adminTokenFile };
}
