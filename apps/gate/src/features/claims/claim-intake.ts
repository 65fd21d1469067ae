import { checkDesign, wordsFor } from '@heldout/claims';
import {
  beatChampion,
  type Caller,
  type ClaimBody,
  type ClaimDryRun,
  DEFAULT_POLICY,
  GateError,
  type NewClaim,
  type NewForecast,
  type RegistrationBody,
  THE_GATE,
  type VerdictBody,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { Database, Transaction } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { type ArenaState, loadArena } from '../../arenas/state/arena-state';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { saveStrategies } from '../../arenas/strategies/strategy-rows';
import { checkQuota } from '../../base/access/quotas';
import { actorOf, foundInReach } from '../../base/access/reach';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import type { TrialKind } from '../../contest/kinds/trial-kind';
import { barrierTo } from '../../contest/kinds/barriers';
import { ClaimDriver } from './claim-driver';
import { ClaimProcess } from './claim-process';
import { comparisonOf } from './claim-rows';
import { ClaimTerms, type Plan } from './claim-terms';
import { assertMayReplicate, assertSameConfig } from './claim-trials';
import { claimKind, replicationKind } from './claim.kinds';
import { critiqueOfSides, metricOf } from './critique';
import { earlierClaims } from './earlier-claims';

const MOST_EARLIER = 20;
const REPLICATE_A_CLAIM =
  'To replicate a claim, give its id to "heldout claims replicate" or /v1/claims/{id}/replication.';
const OPEN = { in: ['running', 'waiting', 'failed'] };

/** Puts new claims on the ledger. */
@Injectable()
export class ClaimIntake {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly process: ClaimProcess,
    private readonly driver: ClaimDriver,
    private readonly checks: StrategyChecks,
  ) {}

  async dryRun(caller: Caller, arenaName: string, body: NewClaim): Promise<ClaimDryRun> {
    const state = await loadArena(this.db, arenaName);
    const { terms, arms, plan, placebo, warnings } = await this.read(caller, state, body);
    const { question, sides } = terms;
    const { blockers } = checkDesign({
      ...plan,
      question,
      sides,
      metric: metricOf(this.domains, state, question),
      flaws: critiqueOfSides(this.domains, state, { ...arms, placebo }).blockers,
      pilot: null,
    });
    return {
      dryRun: true,
      ...terms,
      blockers,
      ...(warnings.length > 0 && { warnings }),
      earlierClaims: await earlierClaims(this.db, await earlierOn(this.db, arenaName, terms)),
    };
  }

  register(caller: Caller, arenaName: string, body: NewClaim): Promise<{ id: string; warnings: string[] }> {
    const read = (state: ArenaState) => this.read(caller, state, body);
    return this.locks.withPrepared(arenaName, read, async (arena, reading) => {
      const { tx, state } = arena;
      const { terms, arms, plan, placebo, warnings } = await reading;
      await this.admit(arena, caller, claimKind, plan.maxCases);
      await saveStrategies(
        tx,
        arenaName,
        [arms.treatment, arms.control, placebo].filter((each) => each !== undefined),
        caller.id,
      );
      const outside = [...new Set(body.outside)];
      const claim = {
        ...terms,
        name: body.name ?? null,
        outside,
        model: body.model,
        tokens: body.tokens,
        replicate: (body.replicate ?? true) && !state.caseSets.cases,
      };
      const id = await this.open(
        arena,
        caller,
        claim,
        outside.includes('designer') ? null : plan,
        body.forecasts,
      );
      return { id, warnings };
    });
  }

  /** A promotion is tried again as the claim that its gain beats its margin. While one is open, it is returned. */
  async replicatePromotion(caller: Caller, receiptId: string): Promise<string> {
    const receipt = foundInReach(
      caller,
      await this.db.receipt.findUnique({ where: { id: receiptId }, include: { entry: true } }),
      'receipt',
      receiptId,
      REPLICATE_A_CLAIM,
    );
    if (!beatChampion(receipt.verdict))
      throw new GateError('WRONG_STATE', 'The receipt is no promotion.', { hint: REPLICATE_A_CLAIM });
    const { registration, diff } = JSON.parse(receipt.entry.body) as VerdictBody;
    const entry = await this.db.entry.findUniqueOrThrow({ where: { hash: registration } });
    const { sides, metrics, policy, config, name } = JSON.parse(entry.body) as RegistrationBody;
    const question = {
      metric: metrics[0]!.name,
      direction: metrics[0]!.direction === 'max' ? 'up' : 'down',
      smallestEffect: policy.margin,
    } as const;
    const claim = {
      ...wordsFor(question),
      question,
      diff,
      name: name ?? null,
      outside: [],
      replicate: false,
      replicates: receiptId,
      sides: { treatment: sides['challenger']!, control: sides['champion']! },
    };

    return this.locks.with(receipt.arenaName, async (arena) => {
      const { tx, state } = arena;
      const open = await tx.claim.findFirst({
        where: { arenaName: state.name, replicates: receiptId, status: OPEN },
      });
      if (open) return open.id;
      assertSameConfig(state, config);
      assertMayReplicate(caller, state);
      // A fixed rule's few cases could show nothing.
      const maxCases =
        policy.rule === 'fixed' ? Math.max(policy.maxCases, DEFAULT_POLICY.maxCases) : policy.maxCases;
      await this.admit(arena, caller, replicationKind, maxCases);
      return this.open(arena, caller, claim, { by: THE_GATE, maxCases, alpha: state.policy.alpha });
    });
  }

  private async read(caller: Caller, state: ArenaState, body: NewClaim) {
    const reader = new ClaimTerms(this.db, this.domains.get(state.domain), state, caller, this.checks);
    const { terms, arms } = await reader.read(body);
    const { maxCases, alpha, placebo } = body;
    const [given] =
      Object.entries({ maxCases, alpha, placebo }).find(([, value]) => value !== undefined) ?? [];
    if (given && body.outside?.includes('designer'))
      throw new GateError('INVALID_FIELD', `${given} is the outside designer's to give.`, {
        field: given,
        hint: 'Post it with the design.',
      });
    const design = await reader.design({ maxCases, alpha, placebo }, arms, THE_GATE, caller.id);
    return { terms, arms, ...design, warnings: [...reader.warnings] };
  }

  private async admit(arena: LockedArena, caller: Caller, kind: TrialKind, cases: number): Promise<void> {
    const { tx, state } = arena;
    arena.assertOpen();
    const barrier = await barrierTo(kind, caller.id, tx, this.domains, state);
    if (barrier) throw barrier;
    await checkQuota(tx, caller.id, { trials: 1, cases });
    if (
      (await tx.claim.count({ where: { arenaName: state.name, ownerId: caller.id, status: OPEN } })) >=
      this.limits.maxBacklog
    )
      throw new GateError(
        'BACKLOG_FULL',
        `${this.limits.maxBacklog} of this token's claims are open in this arena.`,
        {
          hint: 'Wait for some to end, or cancel them.',
          retryAfterSeconds: 10,
        },
      );
  }

  private async open(
    arena: LockedArena,
    caller: Caller,
    claim: Omit<ClaimBody, 'role' | 'by' | 'config' | 'earlier'>,
    plan: Plan | null,
    forecasts: NewForecast[] = [],
  ): Promise<string> {
    const { tx, work, state } = arena;
    const by = actorOf(caller);
    const earlier = await earlierOn(tx, state.name, claim);
    const { hash: id } = await arena.append('claim', {
      ...claim,
      role: 'theorist',
      by,
      config: state.config,
      earlier,
    });
    await tx.claim.createMany({
      data: {
        id,
        arenaName: state.name,
        ownerId: caller.id,
        name: claim.name,
        status: 'running',
        comparison: comparisonOf(claim),
        replicates: claim.replicates,
        plan: plan && JSON.stringify(plan),
      },
    });
    for (const forecast of forecasts) await arena.append('forecast', { ...forecast, claim: id, by });
    await this.process.advance(arena, id);
    work.afterCommit(() => this.driver.wake());
    return id;
  }
}

/** The latest first. */
async function earlierOn(
  db: Transaction,
  arenaName: string,
  claim: Pick<ClaimBody, 'sides' | 'question'>,
): Promise<string[]> {
  const rows = await db.claim.findMany({
    where: { arenaName, comparison: comparisonOf(claim) },
    orderBy: { number: 'desc' },
    take: MOST_EARLIER,
  });
  return rows.map(({ id }) => id);
}
