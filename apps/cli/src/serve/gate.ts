import { configuredStore } from '@heldout/blobs';
import { print } from '@heldout/cli-kit';
import { startGate } from '@heldout/gate';
import { createLog, requiredSetting } from '@heldout/platform';
import { redisBackend } from '@heldout/queue';
import { migrate } from '@heldout/store';
import { databaseUrl, reachDatabase } from './database';
import { gateSettings, signingKeyReader } from './gate-settings';
import { closeOnSignal, listening } from './lifetime';

export interface GateFlags {
  host: string;
  port: number;
  migrate: boolean;
}

export async function runGate(flags: GateFlags): Promise<void> {
  const log = createLog('info');
  const settings = gateSettings(log);
  const database = databaseUrl();
  const redis = requiredSetting('REDIS_URL', 'Give the Redis that the workers use.');
  const adminToken = requiredSetting(
    'HELDOUT_ADMIN_TOKEN',
    'Choose a long random one, such as "openssl rand -hex 32" prints.',
  );
  const readSigningKeys = signingKeyReader(
    requiredSetting('HELDOUT_SIGNING_KEY_FILE', 'Make a key with "heldout keys generate FILE".'),
  );

  const postgres = await reachDatabase(database, log);
  const { pool } = postgres;
  const backend = await redisBackend(redis, 'gate');
  const blobStore = await configuredStore();
  const gate = await listening(
    startGate({ ...settings, ...flags, pool, backend, blobStore, readSigningKeys, adminToken, log }),
    flags,
  );
  // Only now, so that nothing can cut a migration off.
  postgres.watch();
  closeOnSignal({ close: () => gate.close().then(() => postgres.close()) }, log);
  log.info({ url: gate.url }, `gate listening on ${gate.url}`);
}

export async function runMigrations(): Promise<void> {
  const { pool } = await reachDatabase(databaseUrl(), createLog('warn'));
  const applied = await migrate(pool).finally(() => pool.end());
  print(
    applied.length > 0 ? applied.map((name) => `Applied ${name}`).join('\n') : 'The database is up to date.',
  );
}
