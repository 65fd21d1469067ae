import type { EvaluatorPin, Heartbeat, LiveWorker } from '@heldout/contracts';
import type { Transaction } from './client';
import type { Prisma } from './generated/client';

/** Three missed heartbeats. */
export const WORKER_SILENCE_MS = 30_000;

/** Those of every team, unless `spaces` names some. */
export async function liveWorkers(db: Transaction, spaces?: string[]): Promise<LiveWorker[]> {
  const rows = await db.worker.findMany({
    where: { ...isLive(), space: spaces && { in: spaces } },
    omit: { space: true, pins: true, traits: true },
    orderBy: { id: 'asc' },
  });
  return rows.map((row) => ({ ...row, seenAt: row.seenAt.toISOString() }));
}

export type WorkerTraits = Pick<Heartbeat, 'id' | 'traits'> & { space: string };

/** What every live worker says of its evaluators, by queue. */
export async function traitsOfLiveWorkers(db: Transaction): Promise<WorkerTraits[]> {
  const rows = await db.worker.findMany({ where: isLive(), select: { space: true, id: true, traits: true } });
  return rows as WorkerTraits[];
}

/** One for each worker that has the evaluator. Null stands for a worker that takes its queue with no pin. */
export async function pinsOfLiveWorkers(db: Transaction, queue: string): Promise<(EvaluatorPin | null)[]> {
  const rows = await db.worker.findMany({ where: isLive(), select: { queues: true, pins: true } });
  return rows.flatMap(({ queues, pins }) =>
    queues.includes(queue) ? [null] : ((pins as Partial<Record<string, EvaluatorPin>>)[queue] ?? []),
  );
}

const isLive = () => ({ seenAt: { gt: new Date(Date.now() - WORKER_SILENCE_MS) } });

export async function queuesInUse(db: Transaction, name?: Prisma.StringFilter): Promise<string[]> {
  const groups = await db.arena.groupBy({ by: ['queue'], where: { name, archivedAt: null } });
  return groups.map(({ queue }) => queue);
}

export async function keyIdInUse(db: Transaction): Promise<string | undefined> {
  return (await db.publicKey.findFirst({ orderBy: { number: 'desc' } }))?.keyId;
}
