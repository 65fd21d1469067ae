import { withDeadline } from '@heldout/platform';
import { type Database, keyIdInUse, OUT_OF_REACH, outageOf, probeDisk } from '@heldout/store';
import { Controller, Get, Inject } from '@nestjs/common';
import { z } from 'zod';
import { Keyring } from '../../arenas/state/keyring';
import { NOT_OPEN_YET, Opening } from '../../base/opening';
import { DATABASE } from '../../base/options';
import { unavailable } from '../../base/unavailable';
import { Queues } from '../../runs/queue/queues';
import { Route } from '../http/route';

const PROBE_TIMEOUT_MS = 3000;

const Health = z.object({ status: z.literal('ok') });
type Health = z.infer<typeof Health>;

@Controller()
export class HealthController {
  private checking: Promise<void> | undefined;

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly queues: Queues,
    private readonly keyring: Keyring,
    private readonly opening: Opening,
  ) {}

  @Get('healthz')
  @Route({ summary: 'Whether the process is alive', access: 'public', returns: Health })
  live(): Health {
    return { status: 'ok' };
  }

  @Get('readyz')
  @Route({
    summary:
      'Whether its config is applied, the database has room, that and the queue answer, and it holds the key in use',
    access: 'public',
    returns: Health,
  })
  async ready(): Promise<Health> {
    if (!this.opening.isOpen) throw unavailable(NOT_OPEN_YET);
    // Anyone may ask, so requests that come together share one check.
    await (this.checking ??= this.check().finally(() => (this.checking = undefined)));
    return { status: 'ok' };
  }

  /** The database comes first: an embedded queue lives in it, and would hide the cause. */
  private async check(): Promise<void> {
    const probes = Promise.all([keyIdInUse(this.db), probeDisk(this.db)]);
    const [keyId] = await withDeadline(probes, PROBE_TIMEOUT_MS, 'The database').catch((error: unknown) => {
      throw unavailable(outageOf(error) ?? OUT_OF_REACH);
    });
    await withDeadline(this.queues.ping(), PROBE_TIMEOUT_MS, 'The queue').catch(() => {
      throw unavailable('The queue is out of reach.');
    });
    this.keyring.get(keyId!);
  }
}
