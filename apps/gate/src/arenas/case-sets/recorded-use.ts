import { randomUUID } from 'node:crypto';
import type { ArenaUse, CaseRole, UsedSet } from '@heldout/contracts';
import type { CaseSetRow, Transaction } from '@heldout/store';
import type { ArenaState } from '../state/arena-state';
import { setsOf } from './set-rows';
import { countReserveTrial, recordWear, wearOf } from './wear';

const usedSet = ({ hash, name, size }: CaseSetRow): UsedSet => ({ hash: hash!, name, size });

export async function useOf(db: Transaction, { name, trials, alphaSpent }: ArenaState): Promise<ArenaUse> {
  const rows = await setsOf(db, name);
  const families = new Map<string, ArenaUse['families'][number]>();
  for (const row of rows.filter(({ role }) => role === 'cases')) {
    if (!families.has(row.family)) families.set(row.family, { sets: [], wear: wearOf(row) });
    families.get(row.family)!.sets.push(usedSet(row));
  }
  const reserves = rows.filter((row) => row.role === 'reserveCases' && row.trials > 0).map(usedSet);
  return { trials, alphaSpent, families: [...families.values()], reserves };
}

/** The caller holds the arena's lock. */
export async function recordUse(
  tx: Transaction,
  arenaName: string,
  { families, reserves }: ArenaUse,
): Promise<void> {
  for (const { sets, wear } of families) {
    const family = randomUUID();
    for (const set of sets) {
      const { id } = await rowOf(tx, arenaName, 'cases', set);
      await tx.caseSet.updateMany({ where: { id }, data: { family } });
      await recordWear(tx, id, wear);
    }
  }
  for (const reserve of reserves) {
    const { id, trials } = await rowOf(tx, arenaName, 'reserveCases', reserve);
    if (trials === 0) await countReserveTrial(tx, id);
  }
}

/** A set that the backup lacks is kept as a purged one, so that it has its wear if it is loaded again. */
async function rowOf(tx: Transaction, arenaName: string, role: CaseRole, set: UsedSet): Promise<CaseSetRow> {
  const where = { arenaName_role_hash: { arenaName, role, hash: set.hash } };
  const id = randomUUID();
  return (
    (await tx.caseSet.findUnique({ where })) ??
    tx.caseSet.create({ data: { ...set, id, family: id, arenaName, role, purgedAt: new Date() } })
  );
}
