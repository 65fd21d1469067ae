import { randomUUID } from 'node:crypto';
import {
  type Caller,
  GateError,
  LIMITS,
  type NewReceiver,
  type ReceiverDeclaration,
  type ReceiverTest,
  teamOf,
} from '@heldout/contracts';
import { sameJson } from '@heldout/ledger';
import { LOG, type Log } from '@heldout/platform';
import { type Database, lockReceivers, type Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { assertNotRevoked } from '../../base/access/assert-not-revoked';
import { arenaMeant, namedIn } from '../../base/access/reach';
import { found } from '../../base/not-found';
import { DATABASE } from '../../base/options';
import { checkReceiver } from './check-receiver';
import { send } from './delivery/send';
import { type Message, messageId } from './message';
import { loadReceiver, receiverMeant, resumeReceiver } from './receiver-rows';

const SETTINGS = ['format', 'url', 'secret', 'events', 'arenas'] as const;

/** A receiver has the gate post to any address that it reaches, so these acts need an admin of every arena. */
@Injectable()
export class ReceiversService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LOG) private readonly log: Log,
  ) {}

  /** A new receiver hears of what happens from now on. A changed one keeps its waiting notifications. */
  async declare(caller: Caller, said: NewReceiver, dryRun: boolean): Promise<ReceiverDeclaration> {
    const name = receiverMeant(caller, said.name);
    const owner = { team: teamOf(name), arenas: null };
    const given = { ...said, name, arenas: said.arenas?.map((arena) => arenaMeant(owner, arena)) };
    checkReceiver(given);
    if (caller.team !== undefined) assertHttps(given.url);
    const declaration = await this.db.$transaction(async (tx): Promise<ReceiverDeclaration> => {
      await lockReceivers(tx);
      await assertNotRevoked(tx, caller.id);
      const wanted = columnsOf(given);
      const before = await tx.receiver.findUnique({ where: { name } });
      if (!before) {
        await assertRoom(tx, owner.team);
        if (!dryRun) await insertReceiver(tx, wanted);
        return { outcome: 'created', changed: [] };
      }
      const changed = SETTINGS.filter((field) => !sameJson(before[field], wanted[field]));
      if (!dryRun) await tx.receiver.updateMany({ where: { name }, data: wanted });
      if (!dryRun && changed.length > 0) await resumeReceiver(tx, name);
      return { outcome: changed.length > 0 ? 'changed' : 'unchanged', changed };
    });
    if (!dryRun && declaration.outcome !== 'unchanged')
      this.log.info({ receiver: given.name, by: caller.id, ...declaration }, 'receiver set');
    return declaration;
  }

  /** Its notifications go with it. */
  async remove(caller: Caller, said: string): Promise<void> {
    const name = receiverMeant(caller, said);
    await this.db.$transaction(async (tx) => {
      await lockReceivers(tx);
      await loadReceiver(tx, name);
      await tx.receiver.deleteMany({ where: { name } });
    });
    this.log.info({ receiver: name, by: caller.id }, 'receiver removed');
  }

  /** One attempt, while the caller waits. It is not stored, and so is never tried again. */
  async test(caller: Caller, said: string): Promise<ReceiverTest> {
    const name = receiverMeant(caller, said);
    const message = testMessage(name);
    const setback = await send(await loadReceiver(this.db, name), message);
    return { id: message.id, delivered: !setback, problem: setback?.problem ?? null };
  }

  async retry(caller: Caller, said: string): Promise<void> {
    const name = receiverMeant(caller, said);
    await loadReceiver(this.db, name);
    await this.db.$transaction((tx) => resumeReceiver(tx, name));
  }

  /** Gives up on a notification that its receiver will never take. `id` may be the start of only one. */
  async drop(caller: Caller, said: string, id: string): Promise<void> {
    const receiverName = receiverMeant(caller, said);
    await loadReceiver(this.db, receiverName);
    const waiting = { receiverName, status: 'waiting' };
    // The pattern keeps out the wildcards of SQL.
    const [match, another] = /^[0-9a-f]+$/.test(id)
      ? await this.db.notification.findMany({ where: { ...waiting, id: { startsWith: id } }, take: 2 })
      : [];
    if (another)
      throw new GateError('INVALID_FIELD', `More than one waiting notification starts with ${id}.`, {
        hint: 'Give more of its id.',
      });
    await this.db.notification.updateMany({
      where: { ...waiting, id: found(match ?? null, 'waiting notification', id).id },
      data: { status: 'dropped' },
    });
  }
}

const asSet = (names: string[] | null | undefined) => [...new Set(names)].sort();

const columnsOf = ({ name, format, url, secret, events, arenas, origin }: NewReceiver) => ({
  name,
  format,
  url,
  secret: secret ?? null,
  events: asSet(events),
  arenas: asSet(arenas),
  origin: asSet(origin),
});

/** The gate's own network is the operator's, and few of its servers can show a certificate that the gate trusts. */
function assertHttps(url: string): void {
  if (new URL(url).protocol === 'https:') return;
  throw new GateError('INVALID_FIELD', "url: a team's receiver must start with https://.", {
    field: 'url',
    hint: "The gate's operator can set another, under the name NAME@TEAM.",
  });
}

async function assertRoom(tx: Transaction, team: string): Promise<void> {
  if ((await tx.receiver.count({ where: { name: namedIn(team) } })) < LIMITS.receivers) return;
  throw new GateError('LIMIT_EXCEEDED', `A gate may have ${LIMITS.receivers} receivers.`, {
    hint: 'Remove one with "heldout notify remove NAME".',
  });
}

async function insertReceiver(tx: Transaction, columns: ReturnType<typeof columnsOf>): Promise<void> {
  const latest = await tx.event.findFirst({ orderBy: { id: 'desc' }, select: { id: true } });
  await tx.receiver.createMany({
    data: { ...columns, seenEventId: latest?.id ?? 0n, leasedUntil: new Date(0), pausedUntil: new Date(0) },
  });
}

const testMessage = (receiver: string): Message => ({
  id: messageId('test', null, randomUUID()),
  type: 'test',
  timestamp: new Date().toISOString(),
  arena: null,
  summary: 'This is a test of notifications from Heldout.',
  lines: [`Receiver: ${receiver}`],
  data: { receiver },
});
