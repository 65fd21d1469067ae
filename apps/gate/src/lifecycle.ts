import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { KeysService } from './arenas/keys/keys.service';
import { Cursors } from './base/cursors';
import { EventFeed } from './base/event-feed';
import { Opening } from './base/opening';
import { type GateOptions, SET_TOKENS } from './base/options';
import { Transactions } from './base/transactions';
import { HeldVerdicts } from './contest/verdicts/held-verdicts';
import { ArenasService } from './features/arena-admin/arenas.service';
import { BlobCleaner } from './features/blobs/blob-cleaner';
import { ClaimDriver } from './features/claims/claim-driver';
import { Janitor } from './features/housekeeping/janitor';
import { Notifier } from './features/notifications/notifier';
import { Restores } from './features/restores/restores';
import { Revocations } from './features/tokens/revocations';
import { BudgetUpgrade } from './features/upgrades/budget-upgrade';
import { Reconciler } from './runs/collect/reconciler';

/** The order in which a gate starts and stops. */
@Injectable()
export class Lifecycle implements OnApplicationBootstrap, BeforeApplicationShutdown {
  constructor(
    private readonly keys: KeysService,
    private readonly arenas: ArenasService,
    private readonly feed: EventFeed,
    private readonly reconciler: Reconciler,
    private readonly janitor: Janitor,
    private readonly blobCleaner: BlobCleaner,
    private readonly claims: ClaimDriver,
    private readonly notifier: Notifier,
    private readonly held: HeldVerdicts,
    private readonly upgrade: BudgetUpgrade,
    private readonly restores: Restores,
    private readonly transactions: Transactions,
    private readonly revocations: Revocations,
    private readonly opening: Opening,
    private readonly cursors: Cursors,
    @Inject(SET_TOKENS) private readonly tokens: Pick<GateOptions, 'configToken'>,
  ) {}

  /** Nothing is signed until the key is known to be the ledger's. */
  async onApplicationBootstrap(): Promise<void> {
    await this.keys.adopt();
    await this.upgrade.run();
    await this.restores.noticeRestore();
    await this.cursors.start();
    await this.arenas.openBuiltIns();
    await this.revocations.cancelLeftovers();
    await this.feed.start();
    if (!this.tokens.configToken) await this.open();
  }

  /** Takes up the work that was left, and that queued while the gate was closed. */
  async open(): Promise<void> {
    this.opening.isOpen = true;
    await this.arenas.startQueuedTrials();
    this.reconciler.start();
    this.janitor.start();
    this.blobCleaner.start();
    this.claims.start();
    this.notifier.start();
    this.restores.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.held.stop();
    await Promise.all([
      this.feed.stop(),
      this.reconciler.stop(),
      this.janitor.stop(),
      this.blobCleaner.stop(),
      this.claims.stop(),
      this.notifier.stop(),
      this.restores.stop(),
    ]);
    await this.transactions.settled();
  }
}
