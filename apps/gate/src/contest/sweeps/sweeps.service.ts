import { randomBytes, randomUUID } from 'node:crypto';
import { balancesClasses, type Caller, GateError, type NewSweep, repeatsIn } from '@heldout/contracts';
import { DomainRegistry, startSweepTally, TRIAL_SIDES } from '@heldout/scoring';
import type { CaseSetRow, Database, Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { groupingOf } from '../../arenas/case-sets/set-reading';
import { findSurveyId } from '../../arenas/case-sets/surveys';
import type { ArenaState } from '../../arenas/state/arena-state';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { holdBlobs } from '../../arenas/strategies/blob-rows';
import { StrategyChecks, strategyTermsOf } from '../../arenas/strategies/strategy-checks';
import { saveStrategyTexts } from '../../arenas/strategies/strategy-rows';
import { checkQuota } from '../../base/access/quotas';
import { assertOwns } from '../../base/access/reach';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import { isHeavy } from '../../base/threads/weight';
import { allowanceFor, outOfEvaluations } from '../../runs/state/allowance';
import { termsOfRun } from '../../runs/state/new-run';
import { insertRun } from '../../runs/state/run-rows';
import { loadSweep } from './load-sweep';
import { announceSweep, SweepRuns } from './sweep-runs';
import { countSides, patchesOf, planSweep, type SweepPlan, type SweepSide } from './sweep-sides';
import { sourceOf } from './sweep-source';

/** The largest sweep takes several seconds, and a busy machine is no fault of its sender. */
const PLAN_TIMEOUT_MS = 120_000;

const fittedTo = (set: CaseSetRow | null, asked: NewSweep): NewSweep => ({
  ...asked,
  cases: Math.min(asked.cases, set?.size ?? Infinity),
  ...(asked.pilot && { strategies: TRIAL_SIDES.map((name) => ({ name })) }),
});

@Injectable()
export class SweepsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly runs: SweepRuns,
    private readonly checks: StrategyChecks,
    private readonly threads: Threads,
  ) {}

  start(caller: Caller, arenaName: string, asked: NewSweep): Promise<{ id: string; warnings: string[] }> {
    const plan = (state: ArenaState) => this.plan(caller, state, asked);
    return this.locks.withPrepared(arenaName, plan, async (arena, planned) => {
      arena.assertOpen();
      // Asked again, since the set may have been purged meanwhile.
      const set = await sourceOf(arena.tx, this.domains, arena.state, caller, asked);
      const { sides, needs, warnings } = await planned;
      this.checks.admitBlobs(arena.state, needs);
      const id = await this.open(arena, caller.id, sides, fittedTo(set, asked), set);
      await holdBlobs(arena.tx, { arenaName, tokenId: caller.id, sweepId: id }, needs.blobs);
      return { id, warnings };
    });
  }

  /** Throws before it has changed anything. */
  async open(
    arena: LockedArena,
    ownerId: string,
    sides: SweepSide[],
    body: Pick<NewSweep, 'cases' | 'seed' | 'traces' | 'pilot' | 'repeats'>,
    set: CaseSetRow | null,
  ): Promise<string> {
    const { tx, work, state } = arena;
    const domain = this.domains.get(state.domain);
    const repeats = body.repeats ?? repeatsIn(state.config);
    if (repeats > 1 && !domain.evaluator)
      throw new GateError(
        'INVALID_FIELD',
        "repeats: this arena's cases are made from their seeds, so a repeat is another case.",
        {
          field: 'repeats',
          hint: 'Ask for more cases.',
        },
      );
    const calls = body.cases * sides.length * repeats;
    await checkQuota(tx, ownerId, { trials: 0, cases: calls });
    await this.checkBacklog(tx, ownerId);
    const allowance = await allowanceFor(tx, state, body.cases, sides.length * repeats);
    if (allowance !== null && allowance <= calls) throw outOfEvaluations();
    await saveStrategyTexts(
      tx,
      state.name,
      sides.map(({ strategy }) => strategy),
    );

    // A pilot measures the noise of a trial's cases, so it draws whole groups as a trial does.
    const drawsGroups =
      body.pilot && set?.role === 'practiceCases' && state.caseSets.practiceCases?.groups !== undefined;
    const sweep = await insertRun(tx, {
      id: randomUUID(),
      kind: 'sweep',
      ...termsOfRun(this.domains, state, set),
      repeats,
      hidden: set?.role === 'cases',
      surveyId: drawsGroups ? await findSurveyId(tx, set.id, groupingOf(domain, state.config)) : null,
      allowance,
      ownerId,
      status: 'queued',
      seed: String(body.seed ?? randomBytes(8).toString('hex')),
      sideNames: sides.map(({ name }) => name),
      strategyIds: sides.map(({ strategy }) => strategy.id),
      traces: body.traces ?? false,
      maxCases: body.cases,
      tally: JSON.stringify(
        startSweepTally(
          sides.length,
          domain.metrics(state.config).length,
          balancesClasses(state.config) && set !== null,
        ),
      ),
    });
    announceSweep(work, sweep, 'queued');
    await this.runs.startNext(work, ownerId);
    return sweep.id;
  }

  async cancel(caller: Caller, id: string): Promise<void> {
    const sweep = await loadSweep(this.db, caller, id);
    assertOwns(caller, sweep.ownerId, 'sweep');
    await this.runs.end(sweep, 'cancelled', `Cancelled by ${caller.name}.`);
  }

  private async plan(caller: Caller, state: ArenaState, asked: NewSweep): Promise<SweepPlan> {
    const sweep = fittedTo(await sourceOf(this.db, this.domains, state, caller, asked), {
      repeats: repeatsIn(state.config),
      ...asked,
    });
    const isSlow =
      this.checks.isSlow(state, [state.champion, ...patchesOf(sweep)]) ||
      isHeavy([state.champion, sweep.grid, sweep.gridFiles, sweep.gridBlobs], countSides(sweep));
    const terms = strategyTermsOf(state);
    return this.threads.check(planSweep, { terms, sweep }, { isSlow, timeoutMs: PLAN_TIMEOUT_MS });
  }

  private async checkBacklog(tx: Transaction, ownerId: string): Promise<void> {
    if ((await tx.run.count({ where: { ownerId, status: 'queued' } })) < this.limits.maxBacklog) return;
    throw new GateError(
      'BACKLOG_FULL',
      `${this.limits.maxBacklog} of this token's sweeps are already waiting.`,
      {
        hint: 'Wait for one to end, or cancel one.',
        retryAfterSeconds: 10,
      },
    );
  }
}
