import { Global, Module } from '@nestjs/common';
import { Cursors } from './cursors';
import { EventFeed } from './event-feed';
import { Meters } from './meters';
import { Opening } from './opening';
import { Threads } from './threads/threads';
import { Transactions } from './transactions';

const PROVIDERS = [Cursors, EventFeed, Meters, Opening, Threads, Transactions];

/** Transactions, events, meters and threads, which every layer uses. */
@Global()
@Module({ providers: PROVIDERS, exports: PROVIDERS })
export class BaseModule {}
