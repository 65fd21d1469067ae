import { type Actor, type Caller, DEFAULT_TEAM, GateError, inTeam, teamOf } from '@heldout/contracts';
import type { Prisma, Transaction } from '@heldout/store';
import { found } from '../not-found';

/** The id of the admin token that is a setting, and has no row. */
export const ROOT_ID = 'admin';

type Member = Pick<Caller, 'team' | 'arenas'>;

export const teamOfCaller = ({ team = DEFAULT_TEAM }: Pick<Caller, 'team'>): string => team;

/** The condition on a full name that keeps a list within a team. */
export const namedIn = (team: string): Prisma.StringFilter =>
  team === DEFAULT_TEAM ? { not: { contains: '@' } } : { endsWith: `@${team}` };

/** The full name of the arena that the caller means. A refusal does not depend on whether there is one. */
export function arenaMeant(caller: Member, said: string): string {
  const arena = inTeam(said, caller.team);
  if (teamOf(arena) === teamOfCaller(caller) && (caller.arenas?.includes(arena) ?? true)) return arena;
  throw new GateError('FORBIDDEN', 'This token does not reach that arena.', {
    hint: `It is limited to: ${caller.arenas?.join(', ') ?? `the team "${teamOfCaller(caller)}"`}.`,
  });
}

/** A row that was asked for by its id. One of another team's is missing, in the same words. */
export function foundInReach<Row extends { arenaName: string }>(
  caller: Member,
  row: Row | null,
  what: string,
  id: string,
  hint?: string,
): Row {
  const own = found(row && teamOf(row.arenaName) === teamOfCaller(caller) ? row : null, what, id, hint);
  arenaMeant(caller, own.arenaName);
  return own;
}

/** The condition on an arena's name that keeps a list within the caller's reach, and to one arena if asked. */
export function withinReach(caller: Member, arena?: string): Prisma.StringFilter {
  if (arena !== undefined) return { in: [arenaMeant(caller, arena)] };
  return caller.arenas ? { in: caller.arenas } : namedIn(teamOfCaller(caller));
}

/** Whether the caller reaches all that the other does. The operator's token covers every team's. */
export function covers(caller: Caller, { team, arenas }: Member): boolean {
  if (caller.id === ROOT_ID) return true;
  const reach = caller.arenas;
  return (
    caller.team === team && (reach === null || (arenas?.every((arena) => reach.includes(arena)) ?? false))
  );
}

/** Whether it may see and do what concerns the whole gate. While there is one team, so may any admin of every arena. */
export async function operates(db: Transaction, caller: Caller): Promise<boolean> {
  return (
    caller.id === ROOT_ID || (caller.role === 'admin' && caller.arenas === null && !(await hasTeams(db)))
  );
}

export const hasTeams = async (db: Transaction): Promise<boolean> => (await db.team.count()) > 1;

export async function assertOperates(db: Transaction, caller: Caller): Promise<void> {
  assertReachesAll(caller);
  if (!(await operates(db, caller))) throw operatorOnly();
}

export const operatorOnly = (): GateError =>
  new GateError('FORBIDDEN', 'This concerns the whole gate, so only its operator may do it.', {
    hint: 'Use the first admin token, which is HELDOUT_ADMIN_TOKEN or the one that "heldout serve" made.',
  });

export function assertOwns(caller: Caller, ownerId: string, what: string): void {
  if (caller.role === 'admin' || caller.id === ownerId) return;
  throw new GateError('FORBIDDEN', `Another token submitted this ${what}.`, {
    hint: "Use that token, or an admin's.",
  });
}

export const actorOf = ({ id, name }: Caller): Actor => ({ id, name });

export function assertReachesAll(caller: Caller): void {
  if (caller.arenas === null) return;
  throw new GateError('FORBIDDEN', 'This concerns every arena, and the token is limited to some.', {
    hint: 'Use a wider admin token.',
  });
}
