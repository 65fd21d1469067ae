import type { Transaction } from './client';

// Locks are taken in one order, so that no two transactions wait for each other: keys, an arena, its trials,
// an owner, its team, the owner's sweeps, blobs, events. A trial may also be locked after an owner, but only under its arena's lock.

export async function lockKeys(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('heldout.keys'))`;
}

export async function lockArena(tx: Transaction, name: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM arenas WHERE name = ${name} FOR NO KEY UPDATE`;
}

/** Stops every change to a ledger, and the making of a new arena. */
export async function lockEveryArena(tx: Transaction): Promise<void> {
  await lockKeys(tx);
  await tx.$executeRaw`SELECT FROM arenas ORDER BY name FOR NO KEY UPDATE`;
}

export async function lockRun(tx: Transaction, id: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM runs WHERE id = ${id} FOR NO KEY UPDATE`;
}

export async function lockDiscovery(tx: Transaction, id: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM discoveries WHERE id = ${id} FOR NO KEY UPDATE`;
}

/** Guards a token's quota and its queue of sweeps. Advisory, since the first admin token has no row. */
export async function lockOwner(tx: Transaction, tokenId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('heldout.owner'), hashtext(${tokenId}))`;
}

/** Guards a team's quota. */
export async function lockTeam(tx: Transaction, team: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('heldout.team'), hashtext(${team}))`;
}

/** Keeps the clean-up of blobs apart from whatever sends one or comes to hold one, and guards the quotas on them. */
export async function lockBlobs(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('heldout.blobs'))`;
}

/** Orders the changes that admins make to receivers. It is taken with no lock of an arena's. */
export async function lockReceivers(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('heldout.receivers'))`;
}

/** Held until the commit, so that events become visible in the order of their ids and a reader skips none. */
export async function lockEvents(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('heldout.events'))`;
}
