import { type ClaimHistory, namesIn, numeralIn } from '@heldout/claims';
import {
  type Caller,
  GateError,
  LIMITS,
  type NewAnalysis,
  type NewChallenge,
  type NewDesign,
  type NewForecast,
  type NewObjection,
  type NewResolution,
  type Objection,
  THE_GATE,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { ClaimRow, Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import type { ArenaState } from '../../arenas/state/arena-state';
import { ArenaLocks, type LockedArena } from '../../arenas/state/locked-arena';
import { StrategyChecks } from '../../arenas/strategies/strategy-checks';
import { saveStrategies } from '../../arenas/strategies/strategy-rows';
import { actorOf, assertOwns } from '../../base/access/reach';
import { DATABASE } from '../../base/options';
import { wholeId } from '../../base/whole-id';
import { ProposalsService } from '../../contest/intake/proposals.service';
import { TrialScheduler } from '../../contest/trials/trial-scheduler';
import { ClaimDriver } from './claim-driver';
import { ClaimProcess } from './claim-process';
import { appendStep, assertTurn, claimRow, loadHistory } from './claim-rows';
import { type Arms, ClaimTerms } from './claim-terms';
import { assertMayReplicate, queueTrial } from './claim-trials';
import { sidesOf } from './critique';

type Act = (arena: LockedArena, history: ClaimHistory, row: ClaimRow) => Promise<void>;

/** What outside agents do to a claim. Each act is checked, entered under their name, and followed by the computed roles. */
@Injectable()
export class ClaimActs {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly locks: ArenaLocks,
    private readonly process: ClaimProcess,
    private readonly driver: ClaimDriver,
    private readonly proposals: ProposalsService,
    private readonly scheduler: TrialScheduler,
    private readonly checks: StrategyChecks,
  ) {}

  forecast(caller: Caller, id: string, body: NewForecast): Promise<void> {
    return this.act(caller, id, (arena, history) => {
      assertRoom(history.all('forecast').length + 1, 'forecasts');
      return appendStep(arena, history, 'forecast', { ...body, by: actorOf(caller) });
    });
  }

  async design(caller: Caller, id: string, body: NewDesign): Promise<void> {
    const { arenaName, ownerId } = await claimRow(this.db, caller, id);
    const read = async (state: ArenaState) => {
      const { claim } = await loadHistory(this.db, id);
      const arms = (await sidesOf(this.db, claim.sides)) as unknown as Arms;
      const terms = new ClaimTerms(this.db, this.domains.get(state.domain), state, caller, this.checks);
      return terms.design(body, arms, actorOf(caller), ownerId);
    };
    await this.locks.withPrepared(arenaName, read, (arena, design) => {
      arena.assertOpen();
      return this.actIn(arena, id, async ({ tx }, history, row) => {
        assertOwns(caller, ownerId, 'claim');
        assertTurn(history, 'design');
        if (row.plan !== null) throw wrongState('The claim has its design, which is being piloted.');
        const { plan, placebo } = await design;
        if (placebo) await saveStrategies(tx, arenaName, [placebo], caller.id);
        await tx.claim.updateMany({ where: { id }, data: { plan: JSON.stringify(plan) } });
      });
    });
  }

  analyse(caller: Caller, id: string, body: NewAnalysis): Promise<void> {
    return this.act(caller, id, (arena, history, { ownerId }) => {
      assertOwns(caller, ownerId, 'claim');
      assertNoNumeral(history, { summary: body.summary });
      return this.process.analyse(arena, history, { ...body, by: actorOf(caller) });
    });
  }

  challenge(caller: Caller, id: string, { objections, ...authorship }: NewChallenge): Promise<void> {
    return this.act(caller, id, async (arena, history) => {
      assertTurn(history, 'challenge');
      for (const [index, objection] of objections.entries())
        await this.raise(arena, history, caller, objection, `objections.${index}.`);
      await appendStep(arena, history, 'challenge', { ...authorship, role: 'skeptic', by: actorOf(caller) });
    });
  }

  object(caller: Caller, id: string, body: NewObjection): Promise<void> {
    return this.act(caller, id, (arena, history) => this.raise(arena, history, caller, body));
  }

  resolve(caller: Caller, id: string, body: NewResolution): Promise<void> {
    return this.act(caller, id, async (arena, history) => {
      const objectionId = await wholeId(body.objection, 'objection', (prefix) =>
        history
          .all('objection')
          .map(({ hash }) => hash)
          .filter((hash) => hash.startsWith(prefix)),
      );
      const objection = history.openObjections.find(({ hash }) => hash === objectionId);
      if (!objection) throw wrongState('The claim has no such open objection.');
      const said = { by: actorOf(caller), objection: objection.hash };
      if ('withdraw' in body) {
        if (objection.body.by.id === THE_GATE.id)
          throw wrongState('A computed objection is settled only by its test.');
        assertOwns(caller, objection.body.by.id, 'objection');
        return appendStep(arena, history, 'resolution', { ...said, role: 'skeptic', evidence: null });
      }
      const arenaName = arena.state.name;
      const evidence = await wholeId(body.claim, 'claim', async (prefix) => {
        const claims = await arena.tx.claim.findMany({ where: { id: { startsWith: prefix }, arenaName } });
        return claims.map((claim) => claim.id);
      });
      const isHere = (await arena.tx.claim.count({ where: { id: evidence, arenaName } })) > 0;
      if (!history.isSettledBy(objection, isHere ? await loadHistory(arena.tx, evidence) : undefined))
        throw wrongState(
          "That claim is not the objection's test, or was not accepted with the verdict that the test names.",
        );
      return appendStep(arena, history, 'resolution', { ...said, role: 'reviewer', evidence });
    });
  }

  /** While one is under way, asking again changes nothing. */
  replicate(caller: Caller, id: string): Promise<void> {
    return this.act(caller, id, async (arena, history, { status }) => {
      if (status === 'blocked' || status === 'cancelled')
        throw wrongState(`The claim was ${status}, so there is nothing to replicate.`, 'Make a new claim.');
      if (!history.last('challenge'))
        throw wrongState('A claim is replicated only once it has been challenged.');
      if (status !== 'decided') return;
      assertRoom(history.all('registration').length, 'replications');
      assertMayReplicate(caller, arena.state);
      const proposalId = await queueTrial(arena, this.domains, history, actorOf(caller));
      await arena.tx.claim.updateMany({ where: { id }, data: { proposalId } });
      await this.scheduler.fillSlots(arena);
    });
  }

  /** A verdict cannot be taken back, so after one this only stops a replication. */
  cancel(caller: Caller, id: string): Promise<void> {
    return this.act(
      caller,
      id,
      async (arena, history, { ownerId, status, proposalId }) => {
        assertOwns(caller, ownerId, 'claim');
        if (status === 'cancelled') return;
        const proposal = proposalId
          ? await arena.tx.proposal.findUnique({ where: { id: proposalId } })
          : null;
        const isOpen = proposal && !['decided', 'cancelled'].includes(proposal.status);
        if (isOpen) {
          assertOwns(caller, proposal.proposerId, 'replication');
          await this.proposals.cancelIn(arena, actorOf(caller), proposal);
          await this.scheduler.fillSlots(arena);
        }
        if (isOpen && history.verdict) return;
        const withdrawal = {
          role: 'theorist',
          by: actorOf(caller),
          cause: `Cancelled by ${caller.name}.`,
        } as const;
        await appendStep(arena, await loadHistory(arena.tx, id), 'withdrawal', withdrawal);
      },
      { evenIfArchived: true },
    );
  }

  private raise(
    arena: LockedArena,
    history: ClaimHistory,
    caller: Caller,
    objection: Objection,
    at = '',
  ): Promise<void> {
    assertRoom(history.all('objection').length + 1, 'objections');
    assertNoNumeral(history, {
      [`${at}message`]: objection.message,
      [`${at}test.description`]: objection.test.description,
    });
    return appendStep(arena, history, 'objection', { ...objection, role: 'skeptic', by: actorOf(caller) });
  }

  private async act(caller: Caller, id: string, act: Act, { evenIfArchived = false } = {}): Promise<void> {
    const { arenaName } = await claimRow(this.db, caller, id);
    await this.locks.with(arenaName, (arena) => {
      if (!evenIfArchived) arena.assertOpen();
      return this.actIn(arena, id, act);
    });
  }

  private async actIn(arena: LockedArena, id: string, act: Act): Promise<void> {
    const { tx, work } = arena;
    await act(arena, await loadHistory(tx, id), await tx.claim.findUniqueOrThrow({ where: { id } }));
    await this.process.advance(arena, id);
    work.afterCommit(() => this.driver.wake());
  }
}

const wrongState = (message: string, hint = 'Read the claim again.') =>
  new GateError('WRONG_STATE', message, { hint });

function assertRoom(count: number, what: 'forecasts' | 'objections' | 'replications'): void {
  if (count > LIMITS[what])
    throw new GateError('LIMIT_EXCEEDED', `A claim may have ${LIMITS[what]} ${what}.`);
}

function assertNoNumeral(history: ClaimHistory, texts: Record<string, string>): void {
  const names = namesIn(history.claim);
  for (const [field, text] of Object.entries(texts)) {
    const numeral = numeralIn(text, names);
    if (numeral !== undefined)
      throw new GateError('INVALID_FIELD', `${field} holds the numeral "${numeral.slice(0, 40)}".`, {
        field,
        hint: 'Say it without numbers. A report takes those from the record.',
      });
  }
}
