import { randomBytes, randomUUID } from 'node:crypto';
import { type AutoCaps, THE_GATE, withoutCaps } from '@heldout/contracts';
import { canonicalJson } from '@heldout/ledger';
import { DomainRegistry, ScoreSheet } from '@heldout/scoring';
import type { RunRow } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import { loadedSet } from '../../arenas/case-sets/set-rows';
import { addPastEvaluations } from '../../arenas/state/arena-rows';
import type { ArenaState } from '../../arenas/state/arena-state';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { Preparations } from '../../contest/kinds/preparations';
import { moveProposal } from '../../contest/proposals/proposal-status';
import { TrialScheduler } from '../../contest/trials/trial-scheduler';
import { Shards } from '../../runs/dispatch/shards';
import { allowanceFor } from '../../runs/state/allowance';
import { termsOfRun } from '../../runs/state/new-run';
import { deleteResults, storedResults } from '../../runs/state/result-rows';
import { type Counter, lockAndLoadRun, type RunKind, type RunTerms, sheetShape } from '../../runs/state/run';
import { RunEnds } from '../../runs/state/run-ends';
import { RunKinds } from '../../runs/state/run-kinds';
import { deleteRun, insertRun } from '../../runs/state/run-rows';
import { ConfigService } from '../arena-admin/config.service';
import { CAP_CASES, capsFrom, needsCaps } from './caps';

const KIND = 'caps';

/** Runs the champion alone, before the first trial that needs a cap, and puts the caps into the arena's config. */
@Injectable()
export class CapRuns implements RunKind {
  readonly mayStopEarly = false;
  readonly split = 'practice';
  readonly outlivesItsConfig = true;
  readonly givesUpSoon = false;

  constructor(
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly shards: Shards,
    private readonly ends: RunEnds,
    private readonly scheduler: TrialScheduler,
    private readonly configs: ConfigService,
    runKinds: RunKinds,
    preparations: Preparations,
  ) {
    runKinds.register(KIND, this);
    preparations.register((arena) => this.prepare(arena));
  }

  keepsOrderOfFile(): boolean {
    return false;
  }

  jobTerms(): ReturnType<RunKind['jobTerms']> {
    return {};
  }

  counterOf(_db: unknown, { maxCases }: RunTerms): Promise<Counter> {
    return Promise.resolve({
      readsFrom: (_, end) => end,
      count: ({ tally }, _, end) => ({ tally, countedCases: end, hasEnough: end >= maxCases }),
    });
  }

  finish(run: RunRow): Promise<void> {
    return this.end(run, async (arena) => {
      const results = await storedResults(arena.tx, run.id, 0, run.countedCases);
      const sheets = results.map(({ sheet, cases }) =>
        ScoreSheet.decode(sheet, sheetShape(this.domains, run, cases)),
      );
      if (sheets.length === 0) return 'Too little of maxEvaluations is left.';
      return capsFrom(sheets, run.strategyIds[0]!, arena.state.policy) ?? 'The champion failed every case.';
    });
  }

  fail(run: RunRow, cause: string): Promise<void> {
    return this.end(run, () => Promise.resolve(cause));
  }

  private async prepare(arena: LockedArena): Promise<boolean> {
    const { tx, work, state } = arena;
    if (!needsCaps(state, this.domains.get(state.domain).metrics(state.config))) return true;
    const underWay = await tx.run.findMany({ where: { arenaName: state.name, kind: KIND } });
    if (underWay.some((run) => isFor(run, state))) return false;

    const practice = await loadedSet(tx, state, 'practiceCases');
    const set = practice && !practice.purgedAt ? practice : await loadedSet(tx, state, 'cases');
    const maxCases = Math.min(CAP_CASES, set?.size ?? Infinity);
    const run = await insertRun(tx, {
      id: randomUUID(),
      kind: KIND,
      ...termsOfRun(this.domains, { ...state, config: withoutCaps(state.config) }, set),
      repeats: 1,
      hidden: set?.role === 'cases',
      allowance: await allowanceFor(tx, state, maxCases, 1),
      ownerId: THE_GATE.id,
      status: 'queued',
      seed: randomBytes(16).toString('hex'),
      sideNames: ['champion'],
      strategyIds: [state.champion.id],
      maxCases,
      tally: '{}',
    });
    await this.shards.start(work, run);
    return false;
  }

  /** `conclude` gives the caps, or why there are none. The config is their record, so the run is deleted. */
  private end(
    { id, arenaName }: RunRow,
    conclude: (arena: LockedArena) => Promise<AutoCaps | string>,
  ): Promise<void> {
    return this.locks.with(arenaName, async (arena) => {
      const { tx, work, state } = arena;
      const run = await lockAndLoadRun(tx, id);
      if (!run) return;
      const outcome = isFor(run, state) && !state.archivedAt ? await conclude(arena) : undefined;
      await this.ends.end(work, run, 'done');
      await deleteResults(tx, id);
      await deleteRun(tx, id);
      await addPastEvaluations(tx, arenaName, run.evaluations);
      state.pastEvaluations += BigInt(run.evaluations);

      if (typeof outcome === 'string') await failWaiting(arena, outcome);
      else if (outcome)
        await this.configs.adopt(THE_GATE, arena, { ...state.config, caps: outcome }, state.caseSets);
      await this.scheduler.fillSlots(arena);
    });
  }
}

const isFor = ({ config, strategyIds }: RunRow, state: ArenaState) =>
  strategyIds[0] === state.champion.id && config === canonicalJson(withoutCaps(state.config));

async function failWaiting(arena: LockedArena, why: string): Promise<void> {
  const cause = `The champion's practice run, from which the gate sets its caps, did not finish. ${why}`;
  const waiting = await arena.tx.proposal.findMany({
    where: { arenaName: arena.state.name, status: 'queued', trialId: null },
  });
  for (const { id } of waiting) await moveProposal(arena, id, 'failed', { cause }, { cause });
}
