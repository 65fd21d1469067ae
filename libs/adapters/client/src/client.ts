import type { Fleet, Me, PublicKey } from '@heldout/contracts';
import { ReceiverCalls } from './calls/receivers';

/** Every route of a gate. Those about the gate itself are here, and the rest are in `calls`, by job. */
export class HeldoutClient extends ReceiverCalls {
  me(): Promise<Me> {
    return this.get('/v1/me');
  }

  async ready(): Promise<void> {
    await this.get('/readyz');
  }

  keys(): Promise<PublicKey[]> {
    return this.getAll('/v1/keys');
  }

  rotateKey(): Promise<PublicKey> {
    return this.post('/v1/keys/rotate');
  }

  fleet(): Promise<Fleet> {
    return this.get('/v1/fleet');
  }
}
