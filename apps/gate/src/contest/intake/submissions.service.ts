import {
  type Caller,
  type DryRun,
  GateError,
  type NewProposal,
  type StoredStrategy,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { type ArenaState, casesOfTrial, loadArena } from '../../arenas/state/arena-state';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { findStrategy } from '../../arenas/strategies/strategy-rows';
import { checkQuota } from '../../base/access/quotas';
import { withinReach } from '../../base/access/reach';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import type { ChallengerKind } from '../kinds/trial-kind';
import { TrialKinds } from '../kinds/trial-kinds';
import { earlierProposal, queueChallenger } from '../proposals/enqueue';
import { barrierTo } from '../kinds/barriers';
import { TrialScheduler } from '../trials/trial-scheduler';
import { checkDailyLimit } from './daily-limit';
import { answerFromOtherKind } from './other-kind';
import { hashOfRequest } from './request-hash';
import { checkHypothesis, droppedKnobs, IF_MENDED, repeatWarnings } from './warnings';
import { wayOf } from './way';

export interface Submission {
  id: string;
  isNew: boolean;
  warnings?: string[];
}

interface Challenger {
  kind: ChallengerKind;
  strategy: StoredStrategy;
  parent: StoredStrategy;
  way: string | null;
  warnings: string[];
}

@Injectable()
export class SubmissionsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly scheduler: TrialScheduler,
    private readonly kinds: TrialKinds,
    private readonly checks: StrategyChecks,
    private readonly threads: Threads,
  ) {}

  /** `purpose` asks for a kind of trial other than the one that the arena's rule gives. */
  async submit(
    caller: Caller,
    arenaName: string,
    body: NewProposal,
    key: string | undefined,
    purpose?: string,
  ): Promise<Submission> {
    const request = { ...body, ...(purpose && { purpose }) };
    const requestHash = key === undefined ? '' : await this.threads.check(hashOfRequest, request);
    const build = (state: ArenaState) => this.challengerOf(caller, state, body, purpose);
    return this.locks.withPrepared(arenaName, build, async (arena, challenger) => {
      if (key === undefined) return this.accept(caller, arena, body, challenger);

      const keyId = { arenaName, tokenId: caller.id, key };
      const earlier = await arena.tx.idempotencyKey.findUnique({ where: { arenaName_tokenId_key: keyId } });
      if (earlier?.requestHash === requestHash) return { id: earlier.proposalId, isNew: false };
      if (earlier) {
        throw new GateError(
          'IDEMPOTENCY_CONFLICT',
          'This Idempotency-Key came before with another body, or to another route.',
          {
            field: 'Idempotency-Key',
            hint: 'Use a new key for a new proposal.',
          },
        );
      }
      const submission = await this.accept(caller, arena, body, challenger);
      await arena.tx.idempotencyKey.createMany({
        data: { ...keyId, requestHash, proposalId: submission.id },
      });
      return submission;
    });
  }

  async dryRun(caller: Caller, arenaName: string, body: NewProposal, purpose?: string): Promise<DryRun> {
    const state = await loadArena(this.db, arenaName);
    const { kind, strategy, parent, warnings } = await this.challengerOf(caller, state, body, purpose);
    const diff = await this.checks.diff(kind.intake.baseOf(state, parent), strategy);
    return { dryRun: true, strategy, parent: parent.id, diff, ...(warnings.length > 0 && { warnings }) };
  }

  private async accept(
    caller: Caller,
    arena: LockedArena,
    body: NewProposal,
    challenger: Promise<Challenger>,
  ): Promise<Submission> {
    const { tx, state } = arena;
    arena.assertOpen();
    const { kind, strategy, parent, way, warnings } = await challenger;
    const repeats = await kind.intake.repeatsOf(tx, state, strategy.id);
    const same = await earlierProposal(tx, state, { strategyId: strategy.id, way }, repeats);
    if (same) {
      const earlierKind = this.kinds.ofProposal(same, state);
      const mayBeMended =
        same.status === 'decided' && this.domains.get(state.domain).evaluator?.(state.config);
      const note = mayBeMended ? `${repeats.note ?? ''} ${IF_MENDED}`.trim() : repeats.note;
      const notes =
        earlierKind === kind
          ? repeatWarnings(body, { ...repeats, note })
          : [await answerFromOtherKind(tx, caller, same, earlierKind)];
      return { id: same.id, isNew: false, warnings: [...warnings, ...notes] };
    }

    const barrier = await barrierTo(kind, caller.id, tx, this.domains, state);
    if (barrier) throw barrier;
    await this.checkBacklog(arena, caller);
    await checkDailyLimit(tx, caller, state);
    const reservedCases = casesOfTrial(this.domains, state);
    await checkQuota(tx, caller.id, { trials: 1, cases: reservedCases });
    const id = await queueChallenger(arena, caller, {
      ...body,
      purpose: kind.purpose,
      strategy,
      parent: parent.id,
      way,
      reservedCases,
    });
    await this.scheduler.fillSlots(arena);
    return { id, isNew: true, warnings };
  }

  private async challengerOf(
    caller: Caller,
    state: ArenaState,
    body: NewProposal,
    purpose: string | undefined,
  ): Promise<Challenger> {
    const kind = this.kinds.forChallengers(state, purpose);
    const barrier = kind.barrier?.(state);
    if (barrier) throw barrier;
    const way = wayOf(state.policy, body);
    const parent = body.parent
      ? await findStrategy(this.db, body.parent, withinReach(caller))
      : state.champion;
    if (!parent) {
      throw new GateError('INVALID_FIELD', 'parent: there is no such strategy.', {
        field: 'parent',
        hint: "Give a strategy's id, or leave it out to start from the champion.",
      });
    }
    const { strategy, doubts } = await this.checks.layOver(state, parent, body);
    const unused = droppedKnobs(body, strategy);
    const [dropped] = unused;
    if (dropped && strategy.id === parent.id)
      throw new GateError('SAME_AS_CHAMPION', `The challenger is a copy of its parent: ${dropped}`, {
        field: 'params',
        hint: 'Change a knob that applies to it.',
      });
    const { intake } = kind;
    if (strategy.id !== state.champion.id || intake.isBeyondChampion) {
      const unscored = checkHypothesis(body, this.domains.get(state.domain).metrics(state.config), intake);
      return { kind, strategy, parent, way, warnings: [...unscored, ...unused, ...doubts] };
    }
    const because =
      (body.params ?? body.files ?? body.blobs ?? body.parent)
        ? ''
        : ': the body has no params, files or parent';
    throw new GateError('SAME_AS_CHAMPION', `The challenger is a copy of the champion${because}.`, {
      field: 'params',
      hint: [...doubts, 'Change a knob or a file.'].join(' '),
    });
  }

  /** The limit is each token's own, so that one busy token cannot fill the arena for another. */
  private async checkBacklog({ tx, state }: LockedArena, caller: Caller): Promise<void> {
    if (
      (await tx.proposal.count({
        where: { arenaName: state.name, proposerId: caller.id, status: 'queued' },
      })) < this.limits.maxBacklog
    )
      return;
    throw new GateError(
      'BACKLOG_FULL',
      `${this.limits.maxBacklog} of this token's proposals are already waiting in this arena.`,
      {
        hint: 'Wait for some to be decided.',
        retryAfterSeconds: 10,
      },
    );
  }
}
