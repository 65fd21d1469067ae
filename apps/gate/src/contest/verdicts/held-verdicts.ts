import { type Details, type Entry, isYes, type RegistrationBody, type VerdictBody } from '@heldout/contracts';
import { refereeFor } from '@heldout/decision';
import { canonicalJson, type DraftReceipt } from '@heldout/ledger';
import { LOG, type Log, runFields } from '@heldout/platform';
import type { RunRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { canonicalInSlices } from '../../base/canonical-in-slices';
import { EventFeed } from '../../base/event-feed';
import { callsPerCase } from '../../runs/state/run';
import { holdRun } from '../../runs/state/run-rows';
import { isWatched } from '../state/is-watched';
import { holdOf } from './release-time';

/** The reconciler comes by more often than this, and sets the timer for a later one in its turn. */
const LONGEST_TIMER_MS = 10_000;

/**
 * A trial stops sooner the worse its challenger is, so the time of a "no" would tell its proposer more than one bit.
 * The receipt waits here, unsigned, and to all who may not see scores its trial is still running.
 */
@Injectable()
export class HeldVerdicts {
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private stopped = false;

  constructor(
    private readonly feed: EventFeed,
    @Inject(LOG) private readonly log: Log,
  ) {}

  /** Returns the trial as it then is, or undefined if the verdict may be told now. */
  async hold(
    arena: LockedArena,
    trial: RunRow,
    registration: RegistrationBody,
    { body, details, evidenceText }: DraftReceipt,
  ): Promise<RunRow | undefined> {
    const { tx, work, state } = arena;
    if (isYes(body.verdict) || !(await isWatched(tx, state.name, registration))) return undefined;
    const earlier = await tx.run.findFirst({
      where: { watched: true, arenaName: state.name, heldMsPerCase: { not: null } },
      orderBy: { number: 'desc' },
      select: { heldMsPerCase: true },
    });
    const passes = refereeFor(registration.rule).mostPasses(registration);
    const fullCases = passes * Math.min(trial.maxCases, (trial.allowance ?? Infinity) / callsPerCase(trial));
    const hold = holdOf({ ...trial, fullCases }, earlier?.heldMsPerCase ?? undefined);
    const releaseAt = new Date(Math.max(hold.releaseAt.getTime(), Date.now()));
    const entry = await arena.foresee('verdict', body, releaseAt);
    await tx.heldReceipt.createMany({
      data: {
        runId: trial.id,
        verdict: body.verdict,
        reason: details.reason,
        entry: await canonicalInSlices(entry),
        details: canonicalJson(details),
        evidence: evidenceText,
      },
    });
    work.afterCommit(() => this.feed.ring(body.proposalId));
    return holdRun(tx, trial.id, { ...hold, releaseAt, heldReceiptId: entry.hash });
  }

  /** The receipt to sign, and its time. It keeps the id that admins have seen, unless the ledger has grown since. */
  async take(arena: LockedArena, trial: RunRow): Promise<{ draft: DraftReceipt; at: Date }> {
    const held = await arena.tx.heldReceipt.findUniqueOrThrow({ where: { runId: trial.id } });
    const body = (JSON.parse(held.entry) as Entry).body as VerdictBody;
    const { hash } = await arena.foresee('verdict', body, trial.releaseAt!);
    return {
      draft: { body, details: JSON.parse(held.details) as Details, evidenceText: held.evidence },
      at: hash === trial.heldReceiptId ? trial.releaseAt! : new Date(),
    };
  }

  /** Releases now if that is due, and otherwise on time. */
  async whenDue({ id, proposalId, releaseAt }: RunRow, release: () => Promise<void>): Promise<void> {
    const leftMs = releaseAt!.getTime() - Date.now();
    if (leftMs <= 0) return release();
    if (leftMs > LONGEST_TIMER_MS || this.timers.has(id) || this.stopped) return;
    const onTime = () => {
      this.timers.delete(id);
      release().catch((err: unknown) =>
        this.log.warn({ err, ...runFields(id, proposalId) }, 'left to the reconciler'),
      );
    };
    this.timers.set(id, setTimeout(onTime, leftMs + 1));
  }

  stop(): void {
    this.stopped = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
