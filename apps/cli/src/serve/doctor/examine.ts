import { type ClientFlags, connect } from '@heldout/cli-kit';
import { messageOf, setting } from '@heldout/platform';
import { readSigningKeys } from '../gate-settings';
import { checkBlobs } from './blobs';
import { type Check, checksOf } from './check';
import { checkDatabase, type DatabaseFindings } from './database';
import { checkFleet, type FleetFacts } from './fleet';
import { checkReceivers } from './receivers';
import { checkRedis } from './redis';
import { checkSettings } from './settings';

/** Checks what this process's settings lead to, so it suits a gate's, a worker's and a client's alike. */
export async function examine(flags: ClientFlags): Promise<Check[]> {
  const settings = checkSettings();
  if (settings.some(({ status }) => status === 'fail')) return settings;

  const databaseUrl = setting('DATABASE_URL');
  const redisUrl = setting('REDIS_URL');
  const keyFile = setting('HELDOUT_SIGNING_KEY_FILE');
  const database: DatabaseFindings = databaseUrl
    ? await checkDatabase(databaseUrl)
    : { checks: [checksOf('database').skip('DATABASE_URL is not set.')] };
  const redis = redisUrl ? await checkRedis(redisUrl) : [checksOf('redis').skip('REDIS_URL is not set.')];
  const asksGate = Boolean(flags.url ?? setting('HELDOUT_URL')) || (!databaseUrl && !redisUrl);
  const gate = asksGate
    ? await checkGate(flags)
    : { check: checksOf('gate').skip('HELDOUT_URL is not set.') };
  const fleet = gate.fleet ?? database.fleet;

  return [
    ...settings,
    ...database.checks,
    ...(keyFile ? [checkKey(keyFile, database.keyId)] : []),
    ...redis,
    ...(await checkBlobs()),
    gate.check,
    ...(fleet ? checkFleet(fleet) : [checksOf('workers').skip('Only a gate or its database knows of them.')]),
    ...(gate.receivers ?? []),
  ];
}

async function checkGate(
  flags: ClientFlags,
): Promise<{ check: Check; fleet?: FleetFacts; receivers?: Check[] }> {
  const { ok, fail } = checksOf('gate');
  try {
    const client = connect(flags, { patienceMs: 0 });
    await client.ready();
    return {
      fleet: await client.fleet(),
      receivers: await checkReceivers(client),
      check: ok('It reaches its database and its queue, and holds the key in use.'),
    };
  } catch (error) {
    return { check: fail(messageOf(error)) };
  }
}

function checkKey(file: string, inUse: string | undefined): Check {
  const { ok, warn, fail } = checksOf('key');
  try {
    const keyIds = readSigningKeys(file).map(({ verifying }) => verifying.keyId);
    if (inUse === undefined) return ok(`The file holds ${keyIds.join(', ')}.`);
    if (!keyIds.includes(inUse)) return fail(`The ledger is signed by ${inUse}, which the file lacks.`);
    if (keyIds.at(-1) !== inUse)
      return warn(`The file's last key is newer than ${inUse}, the one in use. Run "heldout keys rotate".`);
    return ok(`The file holds ${inUse}, which signs the ledger.`);
  } catch (error) {
    return fail(messageOf(error));
  }
}
