import type { Prisma, RunRow, Transaction } from '@heldout/store';

export function insertRun(tx: Transaction, data: Prisma.RunUncheckedCreateInput): Promise<RunRow> {
  return tx.run.create({ data });
}

/** The run stays open for a retry. False if it had moved on: only one that counted nothing can fail once `scored`. */
export async function suspendRun(
  tx: Transaction,
  run: RunRow,
  isEmpty: boolean,
  cause: string,
): Promise<boolean> {
  const { count } = await tx.run.updateMany({
    where: {
      id: run.id,
      OR: [{ status: 'running' }, ...(isEmpty ? [{ status: 'scored', tally: run.tally }] : [])],
    },
    data: { status: 'failed', cause },
  });
  return count > 0;
}

export function holdRun(
  tx: Transaction,
  id: string,
  hold: Partial<Pick<RunRow, 'releaseAt' | 'heldReceiptId' | 'heldMsPerCase'>>,
): Promise<RunRow> {
  return tx.run.update({ where: { id }, data: { ...hold, watched: true } });
}

/** With the artifacts that no other run made. False if it was gone already. */
export async function deleteRun(tx: Transaction, id: string): Promise<boolean> {
  const uses = await tx.artifactUse.findMany({ where: { runId: id } });
  const { count } = await tx.run.deleteMany({ where: { id } });
  await tx.artifact.deleteMany({ where: { hash: { in: uses.map(({ hash }) => hash) }, uses: { none: {} } } });
  return count > 0;
}
