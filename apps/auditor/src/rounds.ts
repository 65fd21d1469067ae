import { GateProblem, GateUnreachable } from '@heldout/client';
import type { Arena } from '@heldout/contracts';
import { repeat, type Repeating } from '@heldout/platform';
import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { AuditorMeters } from './auditor-meters';
import { Docket } from './docket';
import { Examiner } from './examiner';
import { type AuditorOptions, OPTIONS } from './options';
import type { Waiting } from './waiting';

const PAUSE_MS = 2000;
/** So that one arena's backlog does not hold up another's receipts. */
const AUDITS_A_TURN = 100;

/** Goes round every arena that the token reaches. The gate never calls it, so it can never hold the gate up. */
@Injectable()
export class Rounds implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly dockets = new Map<string, Docket>();
  private readonly stopping = new AbortController();
  private loop: Repeating | undefined;

  constructor(
    @Inject(OPTIONS) private readonly options: AuditorOptions,
    private readonly examiner: Examiner,
    private readonly meters: AuditorMeters,
  ) {}

  onApplicationBootstrap(): void {
    this.loop = repeat(
      () => this.round(),
      PAUSE_MS,
      (err) => {
        if (this.stopping.signal.aborted) return;
        this.meters.reachesGate = false;
        this.options.log.warn({ err }, 'the round was cut short, and will be tried again');
      },
    );
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await this.loop?.stop();
  }

  private async round(): Promise<void> {
    const { client } = this.options;
    const [me, open, archived] = await Promise.all([
      client.me(),
      client.arenas(),
      client.arenas({ archived: true }),
    ]);
    this.meters.reachesGate = true;
    for (const arena of [...open, ...archived]) await this.visit(arena, me.id);
  }

  private async visit({ name, head }: Arena, auditorId: string): Promise<void> {
    const { client, trustedKeys, log } = this.options;
    const docket = this.dockets.get(name) ?? new Docket(client, name, auditorId, trustedKeys);
    this.dockets.set(name, docket);
    const knownFault = docket.fault;
    const isAtHead = await docket.catchUp(head);
    if (docket.fault !== knownFault)
      log.error({ arena: name, err: docket.fault }, 'the ledger does not verify');
    this.countWaiting();

    let audited = 0;
    for (const waiting of [...docket.waiting.values()].slice(0, AUDITS_A_TURN)) {
      this.stopping.signal.throwIfAborted();
      if (await this.audit(docket, waiting, auditorId)) audited++;
      this.countWaiting();
    }
    await this.askModelAgain(docket);
    if (audited > 0 && (!isAtHead || docket.waiting.size > 0)) this.loop?.wake();
  }

  /** Returns whether it is done with. One that meets a fault goes to the back, so that it blocks no other. */
  private async audit(docket: Docket, waiting: Waiting, auditorId: string): Promise<boolean> {
    const { client, log } = this.options;
    const { hash: receiptId, arena } = waiting.entry;
    docket.waiting.delete(receiptId);
    try {
      const served = await client.receipt(receiptId);
      const own = served.audits.find(({ body }) => body.by.id === auditorId);
      const { body } =
        own ??
        (await client.audit(
          receiptId,
          await this.examiner.examine(served, waiting, docket.fault, this.stopping.signal),
        ));
      docket.unanswered.note(receiptId, waiting, body, Date.now());
      if (own) return true;
      const { computed, model } = body;
      const outcomes = { computed: computed.outcome, model: model.outcome };
      log[Object.values(outcomes).includes('dissent') ? 'warn' : 'info'](
        { arena, receiptId, ...outcomes },
        'audited',
      );
      return true;
    } catch (err) {
      docket.waiting.set(receiptId, waiting);
      const isOutage =
        err instanceof GateUnreachable || (err instanceof GateProblem && err.retryAfterSeconds);
      if (isOutage || this.stopping.signal.aborted) throw err;
      log.error({ err, arena, receiptId }, 'the audit failed, and will be tried again');
      return false;
    }
  }

  /** One receipt a turn, so that a model that hangs holds up no new audit for long. */
  private async askModelAgain(docket: Docket): Promise<void> {
    const { client, gemini, log } = this.options;
    const waiting = gemini && !docket.fault ? docket.unanswered.takeDue(Date.now()) : undefined;
    if (!waiting) return;
    const { hash: receiptId, arena } = waiting.entry;
    const opinion = await this.examiner.examine(
      await client.receipt(receiptId),
      waiting,
      undefined,
      this.stopping.signal,
    );
    if (opinion.model?.outcome === 'absent') return;
    const { body } = await client.audit(receiptId, opinion);
    docket.unanswered.note(receiptId, waiting, body, Date.now());
    log[body.model.outcome === 'dissent' ? 'warn' : 'info'](
      { arena, receiptId, model: body.model.outcome },
      'audited',
    );
  }

  private countWaiting(): void {
    this.meters.waiting = [...this.dockets.values()].reduce((sum, { waiting }) => sum + waiting.size, 0);
  }
}
