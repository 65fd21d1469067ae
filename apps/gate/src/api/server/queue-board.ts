import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { FastifyAdapter } from '@bull-board/fastify';
import { bearerOf } from '@heldout/platform';
import type { Database } from '@heldout/store';
import type { Queue } from 'bullmq';
import type { FastifyInstance } from 'fastify';
import { operates } from '../../base/access/reach';
import type { TokensService } from '../../features/tokens/tokens.service';
import type { Queues } from '../../runs/queue/queues';

const PATH = '/admin/queues';

/** bull-board, read-only, for the operator. A browser signs in with the token as its password. */
export function serveQueueBoard(
  fastify: FastifyInstance,
  queues: Queues,
  tokens: TokensService,
  db: Database,
): void {
  const serverAdapter = new FastifyAdapter().setBasePath(PATH);
  const { replaceQueues } = createBullBoard({
    queues: [],
    serverAdapter,
    options: { uiConfig: { boardTitle: 'Heldout' } },
  });

  void fastify.register(async (board) => {
    board.addHook('onRequest', async ({ headers: { authorization } }, reply) => {
      replaceQueues(queues.all.map(withDataHidden));
      const secret = bearerOf(authorization) ?? basicPasswordOf(authorization);
      const caller = secret ? await tokens.identify(secret) : null;
      if (caller && (await operates(db, caller)))
        return queues
          .ping()
          .catch(() => reply.status(503).header('retry-after', '2').send('The queue is out of reach.\n'));
      if (caller) return reply.status(403).send('This needs an admin token that reaches every arena.\n');
      return reply
        .status(401)
        .header('www-authenticate', 'Basic realm="heldout"')
        .send('Give an admin token as the password.\n');
    });
    await board.register(serverAdapter.registerPlugin(), { prefix: PATH });
  });
}

/** A job holds the seeds of held-out cases, or their scores. */
function withDataHidden(queue: Queue): BullMQAdapter {
  const adapter = new BullMQAdapter(queue, { readOnlyMode: true });
  adapter.setFormatter('data', () => 'hidden');
  return adapter;
}

function basicPasswordOf(authorization = ''): string | undefined {
  const credentials = Buffer.from(/^basic\s+(\S+)/i.exec(authorization)?.[1] ?? '', 'base64').toString();
  return /:(.+)/.exec(credentials)?.[1];
}
