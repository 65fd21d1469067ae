import { randomBytes } from 'node:crypto';
import {
  type Audit,
  type AuditBody,
  type Caller,
  type ComputedOpinion,
  GateError,
  type NewAudit,
  type Receipt,
} from '@heldout/contracts';
import { canonicalJson, hashJson } from '@heldout/ledger';
import { Injectable } from '@nestjs/common';
import { ArenaLocks } from '../../arenas/state/locked-arena';
import { actorOf } from '../../base/access/reach';
import { maySee } from '../../base/access/sight';
import { auditOf } from './audit-of';

const ABSENT = { outcome: 'absent' } as const;

/** Writes an opinion down. Nothing that decides or crowns ever reads one. */
@Injectable()
export class AuditsService {
  constructor(private readonly locks: ArenaLocks) {}

  /**
   * A token audits a receipt once, and may later add a model's opinion that was absent. Any other repeat gets its
   * audit back, so replicas and retries are safe.
   */
  async record(
    caller: Caller,
    receipt: Receipt,
    opinion: NewAudit,
  ): Promise<{ audit: Audit; isNew: boolean }> {
    const { id: receiptId, arena: arenaName, heldUntil } = receipt;
    if (heldUntil)
      throw new GateError('WRONG_STATE', 'The receipt is held back, and not yet on the ledger.', {
        hint: `Audit it after ${heldUntil}.`,
      });
    const { model = ABSENT } = opinion;
    const key = { receiptId, auditorId: caller.id };

    return this.locks.with(arenaName, async (arena) => {
      const row = await arena.tx.audit.findFirst({
        where: key,
        orderBy: { number: 'desc' },
        include: { entry: true },
      });
      const earlier = row && auditOf(row, maySee(caller, true));
      const isSecond = row?.model === 'absent' && model.outcome !== 'absent';
      if (earlier && !isSecond) return { audit: earlier, isNew: false };
      // What it computed stands, so a dissent cannot be taken back.
      const computed: ComputedOpinion = (earlier?.details ?? earlier?.body ?? opinion).computed ?? ABSENT;

      const { hidden } = await arena.tx.receipt.findUniqueOrThrow({
        where: { id: receiptId },
        select: { hidden: true },
      });
      // Every token reads the ledger, and the words of an auditor that has seen hidden scores may tell them.
      const details =
        hidden && maySee(caller, true)
          ? { computed, model, salt: randomBytes(16).toString('hex') }
          : undefined;
      const told = details
        ? {
            computed: { outcome: computed.outcome, depth: computed.depth },
            model: { outcome: model.outcome },
            detailsHash: hashJson(details),
          }
        : { computed, model };
      const body: AuditBody = { receipt: receiptId, ...told, by: actorOf(caller) };
      const entry = await arena.append('audit', body);
      const outcomes = { computed: computed.outcome, model: model.outcome };
      await arena.tx.audit.createMany({
        data: {
          id: entry.hash,
          arenaName,
          ...key,
          ...outcomes,
          isSecond,
          details: details && canonicalJson(details),
        },
      });
      arena.work.announce({
        arena: arenaName,
        type: 'receipt.audited',
        subject: receiptId,
        data: { auditId: entry.hash, ...(isSecond ? { model: model.outcome } : outcomes) },
      });
      return { audit: { ...(entry as Audit), details }, isNew: true };
    });
  }
}
