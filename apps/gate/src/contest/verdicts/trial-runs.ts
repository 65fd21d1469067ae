import { randomBytes } from 'node:crypto';
import {
  contends,
  isScoredOnce,
  isYes,
  type RegistrationBody,
  repeatsIn,
  THE_GATE,
} from '@heldout/contracts';
import { mustRunKept, refereeFor } from '@heldout/decision';
import { canonicalJson, type DraftReceipt, strategyIdsOf } from '@heldout/ledger';
import { DomainRegistry } from '@heldout/scoring';
import type { Database, RunRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { loadStrategies } from '../../arenas/strategies/strategy-rows';
import { charge, usageOf } from '../../base/access/quotas';
import { DATABASE } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import { Collector } from '../../runs/collect/collector';
import { goBack } from '../../runs/kept/go-back';
import { KeptScores } from '../../runs/kept/kept-scores';
import { beginRecount } from '../../runs/state/recount';
import { storedResults } from '../../runs/state/result-rows';
import { rowOrderOf } from '../../runs/state/row-order';
import { lockAndLoadRun, sheetShape } from '../../runs/state/run';
import { RunKinds } from '../../runs/state/run-kinds';
import { suspendRun } from '../../runs/state/run-rows';
import { TrialKinds } from '../kinds/trial-kinds';
import { moveProposal } from '../proposals/proposal-status';
import { TrialEnds } from '../state/trial-ends';
import { registrationOf, tallyOf } from '../state/trial-rows';
import { TRIAL_SHARDING } from '../state/trial-sharding';
import { TrialScheduler } from '../trials/trial-scheduler';
import { Consequences } from './consequences';
import { draftFromResults, type ScoredTrial } from './draft-from-results';
import { HeldVerdicts } from './held-verdicts';

/** Judging this many scores takes a few tens of milliseconds. */
const MOST_SCORES_IN_PLACE = 10_000;

/** Another gate may have ended it meanwhile, or sent it back. */
const isStill = (current: RunRow | null, scored: RunRow): current is RunRow =>
  current?.status === 'scored' &&
  current.firstAttempt === scored.firstAttempt &&
  current.passes === scored.passes;

/** Takes a trial from its scores to its receipt. */
@Injectable()
export class TrialRuns {
  private readonly drafting = new Map<string, Promise<DraftReceipt>>();

  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly ends: TrialEnds,
    private readonly scheduler: TrialScheduler,
    private readonly consequences: Consequences,
    private readonly held: HeldVerdicts,
    private readonly kinds: TrialKinds,
    private readonly threads: Threads,
    private readonly kept: KeptScores,
    private readonly collector: Collector,
    runKinds: RunKinds,
  ) {
    runKinds.register('trial', {
      ...TRIAL_SHARDING,
      finish: (trial) => this.finish(trial),
      fail: (trial, cause) => this.fail(trial, cause),
    });
  }

  /** Signing the receipt and all that follows from it are one transaction. */
  private async finish(trial: RunRow): Promise<void> {
    if (trial.releaseAt) return this.held.whenDue(trial, () => this.release(trial));
    const { cases } = tallyOf(trial);
    if (cases === 0) return this.fail(trial, 'Other work holds what is left of maxEvaluations.');
    const finished = await this.gather(trial);
    // The results are gone once another gate has ended the trial, or sent it back.
    if (finished.results.reduce((rows, { shape }) => rows + shape.cases, 0) < trial.countedCases) return;
    const { registration } = finished;
    // A long trial is judged outside the lock. A single score is placed inside it, against the frontier as it then is.
    const kind = this.kinds.named(registration.purpose);
    const early = isScoredOnce(registration)
      ? undefined
      : await this.draft(finished, `${trial.id} ${trial.firstAttempt} ${trial.passes}`);
    if (early) {
      const isWin = isYes(early.body.verdict);
      if (mustRunKept(early.details, isWin || !!early.wantsRecount)) return this.runKept(trial, registration);
      if (early.wantsRecount && (await this.recount(trial))) return;
      if (contends(registration.purpose))
        await this.kept.keep(trial, { isWin, hasDrifted: Boolean(early.details.kept?.drifted) });
    }

    const held = await this.locks.with(trial.arenaName, async (arena) => {
      const { tx, state } = arena;
      const current = await lockAndLoadRun(tx, trial.id);
      if (!isStill(current, trial) || current.releaseAt || kind.isOvertaken?.(state, registration))
        return undefined;
      const draft =
        early ?? draftFromResults({ ...finished, standing: await kind.standing?.(tx, state, registration) });
      const waiting = await this.held.hold(arena, current, registration, draft);
      if (waiting) return waiting;
      const entry = await this.sign(arena, trial, draft);
      await this.consequences.follow(arena, { trial, registration, entry, details: draft.details });
      return undefined;
    });
    if (held) await this.finish(held);
  }

  private async runKept(trial: RunRow, registration: RegistrationBody): Promise<void> {
    await this.locks.with(trial.arenaName, async ({ tx }) => {
      const current = await lockAndLoadRun(tx, trial.id);
      const firstTally = JSON.stringify(refereeFor(registration.rule).start(registration));
      if (isStill(current, trial)) await goBack(tx, current, sheetShape(this.domains, trial, 0), firstTally);
    });
    await this.collector.takeUp(trial.id);
  }

  /** False if the trial must end as it is. */
  private async recount(trial: RunRow): Promise<boolean> {
    const goesOn = await this.locks.with(trial.arenaName, async ({ tx, state }) => {
      const current = await lockAndLoadRun(tx, trial.id);
      return !isStill(current, trial) || beginRecount(tx, state, current);
    });
    if (goesOn) await this.collector.takeUp(trial.id);
    return goesOn;
  }

  /** The trial stays open and keeps its scores, but gives up its slot. */
  private fail(trial: RunRow, cause: string): Promise<void> {
    const isEmpty = tallyOf(trial).cases === 0;
    return this.locks.with(trial.arenaName, async (arena) => {
      if (!(await suspendRun(arena.tx, trial, isEmpty, cause))) return;
      await moveProposal(arena, trial.proposalId!, 'failed', { cause }, { trialId: trial.id, cause });
      await this.scheduler.fillSlots(arena);
    });
  }

  private release(trial: RunRow): Promise<void> {
    return this.locks.with(trial.arenaName, async (arena) => {
      if ((await lockAndLoadRun(arena.tx, trial.id))?.status !== 'scored') return;
      const registration = await registrationOf(arena.tx, trial);
      const { draft, at } = await this.held.take(arena, trial);
      const entry = await this.sign(arena, trial, draft, at);
      await this.consequences.follow(arena, { trial, registration, entry, details: draft.details });
    });
  }

  private async sign(
    arena: LockedArena,
    trial: RunRow,
    { body, details, evidenceText }: DraftReceipt,
    at?: Date,
  ) {
    const { tx } = arena;
    const { hidden, arenaName } = trial;
    const entry = await arena.append('verdict', body, at);
    const receiptId = entry.hash;
    const outcome = { verdict: body.verdict, reason: details.reason };
    await tx.receipt.createMany({
      data: { id: receiptId, arenaName, ...outcome, hidden, details: canonicalJson(details) },
    });
    await tx.evidence.createMany({ data: { receiptId, cases: evidenceText } });
    await this.ends.close(arena, trial, 'done');
    await charge(tx, trial.ownerId, usageOf(trial, details.cases));
    const { createdAt } = await tx.proposal.findUniqueOrThrow({
      where: { id: body.proposalId },
      select: { createdAt: true },
    });
    const seconds = Math.max(0, Date.now() - createdAt.getTime()) / 1000;
    const told = {
      trialId: trial.id,
      receiptId,
      claimId: body.claim,
      ...(trial.ownerId === THE_GATE.id && { baseline: true }),
      ...(hidden ? { verdict: body.verdict } : outcome),
      seconds,
    };
    await moveProposal(arena, body.proposalId, 'decided', { receiptId }, told);
    return entry;
  }

  /** The reconciler comes by while a long trial is being judged, and should not start that again. */
  private draft(trial: ScoredTrial, key: string): Promise<DraftReceipt> {
    const { registration, countedRows, recounts, sideNames } = trial;
    const rows = countedRows * (1 + recounts) * repeatsIn(registration.config);
    const isSlow = rows * sideNames.length * registration.metrics.length > MOST_SCORES_IN_PLACE;
    const draft =
      this.drafting.get(key) ??
      this.threads.compute(draftFromResults, trial, { isSlow }).finally(() => this.drafting.delete(key));
    this.drafting.set(key, draft);
    return draft;
  }

  private async gather(trial: RunRow): Promise<ScoredTrial> {
    const registration = await registrationOf(this.db, trial);
    const shape = sheetShape(this.domains, trial, 0);
    // These are gone once the trial has ended.
    const results = (await storedResults(this.db, trial.id, 0, trial.countedCases)).map(
      ({ firstCase, cases, sheet }) => ({ firstCase, sheet, shape: { ...shape, cases } }),
    );
    const ids = strategyIdsOf(registration);
    const loaded = await loadStrategies(this.db, Object.values(ids));
    return {
      registrationHash: trial.registrationHash!,
      registration,
      seed: trial.seed,
      strategies: Object.fromEntries(Object.keys(ids).map((name, index) => [name, loaded[index]!])),
      salt: randomBytes(16).toString('hex'),
      ...(registration.claim && { cpuMs: Math.round(trial.busyMs) }),
      outOfBudget: tallyOf(trial).outcome === null,
      results,
      sideNames: trial.sideNames,
      order: await rowOrderOf(this.db, trial),
      countedRows: Math.min(trial.countedCases, trial.maxCases),
      recounts: Math.max(0, Math.floor(trial.countedCases / trial.maxCases) - 1),
    };
  }
}
