import 'reflect-metadata';
import { codeOf, messageOf, StartupError } from '@heldout/platform';
import { migrate, openDatabase, pendingMigrations } from '@heldout/store';
import { serveConsole } from './api/server/console';
import { meterRequests } from './api/server/http-meters';
import { serveQueueBoard } from './api/server/queue-board';
import { createServer } from './api/server/server';
import type { GateOptions } from './base/options';
import { dropUnfinishedUploads } from './features/blobs/upload-rows';
import { TokensService } from './features/tokens/tokens.service';
import { gateModule } from './gate.module';
import { Lifecycle } from './lifecycle';
import { Queues } from './runs/queue/queues';

const INSUFFICIENT_PRIVILEGE = '42501';

export interface RunningGate {
  url: string;
  /** Ends the wait of a gate that was given a `configToken`. */
  open(): Promise<void>;
  /** Answers what is in flight first. The caller still owns the pool. */
  close(): Promise<void>;
}

export async function startGate(options: GateOptions): Promise<RunningGate> {
  await prepareSchema(options);
  const db = openDatabase(options.pool);
  if (options.isAlone) await dropUnfinishedUploads(db);
  const app = await createServer(gateModule(options, db), options);
  const fastify = app.getHttpAdapter().getInstance();
  meterRequests(fastify, options.metrics);
  serveQueueBoard(fastify, app.get(Queues), app.get(TokensService), db);
  await serveConsole(fastify);
  await app.listen(options.port, options.host);

  return {
    url: await app.getUrl(),
    open: () => app.get(Lifecycle).open(),
    async close() {
      // A keep-alive connection that falls idle after closing began would otherwise hold the server open.
      const sweeper = setInterval(() => app.getHttpServer().closeIdleConnections(), 100);
      await app.close().finally(() => clearInterval(sweeper));
      await db.$disconnect();
    },
  };
}

async function prepareSchema({ pool, log, migrate: mayMigrate }: GateOptions): Promise<void> {
  if (mayMigrate) {
    const applied = await migrate(pool).catch((error: unknown) => {
      if (codeOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
      throw new StartupError(
        `DATABASE_URL: its role cannot make tables (${messageOf(error)}). Make it the database's owner.`,
      );
    });
    for (const migration of applied) log.info({ migration }, 'migration applied');
    return;
  }
  const [pending] = await pendingMigrations(pool);
  if (pending)
    throw new StartupError(`The database lacks the migration ${pending.name}. Run "heldout migrate".`);
}
