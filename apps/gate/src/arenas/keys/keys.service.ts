import { type Caller, GateError, type PublicKey } from '@heldout/contracts';
import { type SigningKey, successionHash } from '@heldout/ledger';
import { messageOf, StartupError } from '@heldout/platform';
import { type Database, keyIdInUse, lockKeys } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { actorOf, assertOperates } from '../../base/access/reach';
import { DATABASE } from '../../base/options';
import { Transactions } from '../../base/transactions';
import { findHead } from '../state/entry-rows';
import { Keyring } from '../state/keyring';
import { ArenaLocks } from '../state/locked-arena';

const publicPart = ({ verifying: { keyId, publicKeyPem } }: SigningKey): PublicKey => ({
  keyId,
  publicKeyPem,
});

const cannotRotate = (detail: string) =>
  new GateError('WRONG_STATE', detail, {
    hint: 'Add a key to every gate\'s key file with "heldout keys generate FILE --append".',
  });

@Injectable()
export class KeysService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly keyring: Keyring,
    private readonly transactions: Transactions,
    private readonly locks: ArenaLocks,
  ) {}

  list(): Promise<PublicKey[]> {
    return this.db.publicKey.findMany({
      orderBy: { number: 'desc' },
      select: { keyId: true, publicKeyPem: true },
    });
  }

  /** Records the first gate's public key. A later gate must hold the key in use, or its entries would never verify. */
  adopt(): Promise<void> {
    return this.transactions.run(async ({ tx }) => {
      await lockKeys(tx);
      const inUse = await keyIdInUse(tx);
      if (inUse === undefined) await tx.publicKey.create({ data: publicPart(this.keyring.newest()) });
      else if (!this.keyring.find(inUse)) {
        throw new StartupError(
          `The ledger is signed by the key ${inUse}. Point HELDOUT_SIGNING_KEY_FILE at a file that holds it.`,
        );
      }
    });
  }

  /** One transaction over every arena, so that no ledger is left behind on the old key. */
  async rotate(caller: Caller): Promise<PublicKey> {
    await assertOperates(this.db, caller);
    const successor = this.newestKey();
    const announced = publicPart(successor);
    return this.transactions.run(async (work) => {
      await lockKeys(work.tx);
      if (await work.tx.publicKey.count({ where: { keyId: announced.keyId } })) {
        throw cannotRotate(
          `The last key in this gate's key file, ${announced.keyId}, is in use or was retired.`,
        );
      }
      for (const { name } of await work.tx.arena.findMany({
        select: { name: true },
        orderBy: { name: 'asc' },
      })) {
        const arena = await this.locks.lock(work, name);
        const proof = successor.sign(successionHash(name, (await findHead(work.tx, name))!.hash));
        await arena.append('key', { ...announced, proof, by: actorOf(caller) });
      }
      await work.tx.publicKey.create({ data: announced });
      return announced;
    });
  }

  private newestKey(): SigningKey {
    try {
      return this.keyring.newest();
    } catch (error) {
      throw cannotRotate(messageOf(error));
    }
  }
}
