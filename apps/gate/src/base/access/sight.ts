import { type Caller, teamOf } from '@heldout/contracts';
import type { Transaction } from '@heldout/store';
import { namedIn, ROOT_ID } from './reach';

/** `hidden` marks what was made under `feedback: verdict`. A later change of policy does not lift it. */
export const maySee = ({ seesScores }: Caller, hidden: boolean): boolean => !hidden || seesScores;

export async function isAdmin(db: Transaction, id: string): Promise<boolean> {
  return id === ROOT_ID || (await db.token.count({ where: { id, role: 'admin' } })) > 0;
}

/** Whether any token that an admin has issued reaches the arena, and may not see its scores. */
export async function hasBlindToken(db: Transaction, arena: string): Promise<boolean> {
  const reaching = [{ arenas: { isEmpty: true } }, { arenas: { has: arena } }];
  const where = {
    teamName: teamOf(arena),
    revokedAt: null,
    role: { not: 'admin' },
    seesScores: false,
    OR: reaching,
  };
  return (await db.token.count({ where, take: 1 })) > 0;
}

/** Whether the arena's notifications go anywhere. Their readers have no token, and count as viewers. */
export async function hasReceiver(db: Transaction, arena: string): Promise<boolean> {
  const reaching = [{ arenas: { isEmpty: true } }, { arenas: { has: arena } }];
  return (await db.receiver.count({ where: { name: namedIn(teamOf(arena)), OR: reaching }, take: 1 })) > 0;
}
