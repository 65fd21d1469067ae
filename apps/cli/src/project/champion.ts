import { join } from 'node:path';
import type { HeldoutClient } from '@heldout/client';
import { isNamed, type StoredStrategy } from '@heldout/contracts';
import { identify, type Verified, type VerifyingKey } from '@heldout/ledger';
import { describeVerification, verifyStream } from '../inspect/ledger/verify';
import { MANIFEST, type Manifest } from './champion-manifest';

export interface VerifiedChampion {
  strategy: StoredStrategy;
  ledger: Verified;
}

export interface Trust {
  keys?: VerifyingKey[];
  /** What was last written to `folder`. The ledger must go on from there. */
  earlier?: Manifest;
  folder: string;
}

/** The champion is the one that the verified ledger leads to, whatever the gate says elsewhere. */
export async function verifiedChampion(
  client: HeldoutClient,
  arena: string,
  { keys, earlier, folder }: Trust,
): Promise<VerifiedChampion> {
  // Another arena has another chain, though the gate's key is the same.
  let unmet = earlier && isNamed(earlier.arena, arena) ? (earlier.head ?? earlier.crownedBy.hash) : undefined;
  const onEntry = ({ hash }: { hash: string }) => {
    if (hash === unmet) unmet = undefined;
  };
  const ledger = await verifyStream(await client.exportLedger(arena), { keys, onEntry });
  if (!ledger.ok) throw new Error(`Nothing was written. The ledger ${describeVerification(ledger)}`);
  if (earlier && ![ledger.keyId, ...ledger.earlierKeyIds].includes(earlier.keyId))
    throw breakFrom(
      folder,
      `The ledger is signed by the key ${ledger.keyId}, and no "key" entry leads to that from ${earlier.keyId}, which this folder knows. This may be another gate, or a forged ledger.`,
    );
  if (unmet)
    throw breakFrom(
      folder,
      `The ledger has gone backwards: it lacks the entry ${unmet}, which this folder has seen. It was restored from a backup, cut short or rewritten.`,
    );
  const strategy = identify(await client.strategy(ledger.champion));
  if (!isNamed(ledger.arena, arena) || strategy.id !== ledger.champion)
    throw new Error('Nothing was written. The gate sent another arena or strategy than was asked for.');
  return { strategy, ledger };
}

const breakFrom = (folder: string, what: string) =>
  new Error(
    `Nothing was written. ${what} If the gate's operator confirms that this was intended, delete ${join(folder, MANIFEST)} and run the command again with --force.`,
  );
