import { randomBytes } from 'node:crypto';
import { type Actor, contends, isScoredOnce, type RegistrationBody, repeatsIn } from '@heldout/contracts';
import { afterTrial, refereeFor } from '@heldout/decision';
import { DomainRegistry } from '@heldout/scoring';
import type { CaseSetRow, ProposalRow, RunRow, Transaction } from '@heldout/store';
import { Injectable } from '@nestjs/common';
import { groupingOf } from '../../arenas/case-sets/set-reading';
import { loadedSet } from '../../arenas/case-sets/set-rows';
import { findSurveyId } from '../../arenas/case-sets/surveys';
import { countReserveTrial, wearDown } from '../../arenas/case-sets/wear';
import type { LockedArena } from '../../arenas/state/locked-arena';
import { Shards } from '../../runs/dispatch/shards';
import { allowanceFor, chargeOf } from '../../runs/state/allowance';
import { termsOfRun } from '../../runs/state/new-run';
import { rowOrderOf } from '../../runs/state/row-order';
import { callsPerCase, lockAndLoadRun } from '../../runs/state/run';
import { insertRun } from '../../runs/state/run-rows';
import type { TrialKind } from '../kinds/trial-kind';
import { roleFor } from '../kinds/trial-kinds';
import { isWatched } from '../state/is-watched';
import { TrialEnds } from '../state/trial-ends';
import { planTrial } from './trial-plan';

/** Opens and abandons trials. Each has one registration, and ends in one verdict or one abandonment. */
@Injectable()
export class TrialRegistry {
  constructor(
    private readonly domains: DomainRegistry,
    private readonly shards: Shards,
    private readonly ends: TrialEnds,
  ) {}

  /** The plan and the hash of the seed are on the ledger before any job exists. */
  async register(arena: LockedArena, kind: TrialKind, proposal: ProposalRow): Promise<RunRow> {
    const seed = randomBytes(32).toString('hex');
    const { tx, state } = arena;
    const set = await loadedSet(tx, state, await roleFor(kind, tx, state, proposal.proposerId));
    const registration = await planTrial(arena, this.domains, kind, proposal, seed, set);
    const watched = await isWatched(tx, state.name, registration);
    const { policy, sides, purpose } = registration;
    const extent = await this.extentOf(tx, registration, seed, set);
    const hidden = policy.feedback === 'verdict' && set?.role !== 'practiceCases';
    const entry = await arena.append('registration', registration);
    if (contends(purpose)) await arena.countTrial(registration.alpha);
    if (set?.role === 'cases') await wearDown(tx, set.id, afterTrial);
    if (set?.role === 'reserveCases') await countReserveTrial(tx, set.id);

    const referee = refereeFor(registration.rule);
    // A charge that had not allowed for recounts would show that a watched trial came close.
    const passes = watched ? referee.mostPasses(registration) : 1;
    // The one more is for the calls that fail.
    const chargedRuns = passes > 1 ? passes + 1 : 1;
    const trial = await insertRun(tx, {
      id: registration.trialId,
      kind: 'trial',
      ...termsOfRun(this.domains, state, set),
      ownerId: proposal.proposerId,
      proposalId: proposal.id,
      registrationHash: entry.hash,
      status: 'running',
      startedAt: new Date(),
      seed,
      hidden,
      watched,
      chargedRuns,
      allowance: await allowanceFor(
        tx,
        state,
        extent.maxCases,
        Object.keys(sides).length * repeatsIn(state.config),
        chargedRuns,
      ),
      sideNames: Object.keys(sides),
      strategyIds: Object.values(sides),
      ...extent,
      tally: JSON.stringify(referee.start(registration)),
    });
    await this.shards.start(arena.work, trial);
    return trial;
  }

  /** Takes up a failed trial at its unscored cases, on the same seed and the same alpha. */
  async resume({ tx, work, state }: LockedArena, trialId: string): Promise<RunRow> {
    const failed = (await lockAndLoadRun(tx, trialId))!;
    const { maxCases, allowance: before } = failed;
    const granted = before === null ? null : await allowanceFor(tx, state, maxCases, callsPerCase(failed));
    const allowance = granted === null ? null : chargeOf(failed) + granted;
    return this.shards.resume(work, trialId, allowance);
  }

  async abandon(arena: LockedArena, trialId: string, cause: string, by?: Actor): Promise<RunRow> {
    const trial = (await lockAndLoadRun(arena.tx, trialId))!;
    const { claimId } = await arena.tx.proposal.findUniqueOrThrow({ where: { id: trial.proposalId! } });
    await arena.append('abandonment', {
      claim: claimId ?? undefined,
      registration: trial.registrationHash!,
      proposalId: trial.proposalId!,
      cause,
      by,
    });
    await this.ends.close(arena, trial, 'cancelled');
    return trial;
  }

  /** A run is sharded by rows, so its `maxCases` is the rows of as many groups as the plan allows. */
  private async extentOf(
    tx: Transaction,
    { purpose, deterministic, policy, caseSet, domain, config }: RegistrationBody,
    seed: string,
    set: CaseSetRow | null,
  ): Promise<Pick<RunRow, 'maxCases' | 'maxGroups' | 'surveyId'>> {
    const cases = isScoredOnce({ purpose, deterministic }) ? 1 : policy.maxCases;
    if (!set || caseSet?.groups === undefined) return { maxCases: cases, maxGroups: null, surveyId: null };
    const surveyId = (await findSurveyId(tx, set.id, groupingOf(this.domains.get(domain), config)))!;
    const { starts } = (await rowOrderOf(tx, { seed, surveyId }))!;
    return { maxCases: starts[cases]!, maxGroups: cases, surveyId };
  }
}
