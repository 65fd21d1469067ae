import { GateProblem } from '@heldout/client';
import type { NewAudit, Receipt, StoredStrategy } from '@heldout/contracts';
import { type Cited, hashJson, identify, LedgerFault } from '@heldout/ledger';
import { Inject, Injectable } from '@nestjs/common';
import { computedOpinion, dissentOver, type Dossier } from './computed-opinion';
import { modelOpinion } from './model-opinion';
import { type AuditorOptions, OPTIONS } from './options';
import type { Waiting } from './waiting';

/** Forms the opinion of one receipt. It takes nothing on the gate's word that a hash can check. */
@Injectable()
export class Examiner {
  constructor(@Inject(OPTIONS) private readonly options: AuditorOptions) {}

  async examine(
    served: Receipt,
    { entry, trial }: Waiting,
    chainFault: LedgerFault | undefined,
    signal: AbortSignal,
  ): Promise<NewAudit> {
    try {
      if (chainFault) throw chainFault;
      const dossier = await this.gather({ ...served, ...entry } as Receipt, trial!);
      const computed = await computedOpinion(dossier, this.options);
      return { computed, model: await modelOpinion(dossier, computed, this.options.gemini, signal) };
    } catch (error) {
      if (!(error instanceof LedgerFault)) throw error;
      return {
        computed: dissentOver(error),
        model: { outcome: 'absent', reason: 'The record does not verify.' },
      };
    }
  }

  private async gather(receipt: Receipt, trial: NonNullable<Waiting['trial']>): Promise<Dossier> {
    const strategies: Record<string, StoredStrategy> = {};
    for (const [name, { id }] of Object.entries(trial.strategies)) strategies[name] = await this.strategy(id);
    const evidence = await this.options.client.evidence(receipt.id).catch((error: unknown) => {
      if (error instanceof GateProblem && error.problem.status === 403) return null;
      throw error;
    });
    for (const earlier of [...(trial.cited?.members ?? []), trial.cited?.parent])
      if (evidence && earlier) earlier.scores ??= await this.scoresIn(earlier);
    return { receipt, trial: { ...trial, strategies }, evidence };
  }

  private async scoresIn({ receiptId, detailsHash }: Cited): Promise<Cited['scores']> {
    const { details } = await this.options.client.receipt(receiptId);
    if (details && hashJson(details) !== detailsHash)
      throw new LedgerFault(
        'DETAILS_MISMATCH',
        `it rests on receipt ${receiptId}, whose details are not the signed ones`,
      );
    return details?.means['challenger'];
  }

  private async strategy(id: string): Promise<StoredStrategy> {
    const strategy = identify(await this.options.client.strategy(id));
    if (strategy.id !== id) throw new LedgerFault('BAD_STRATEGY', `strategy ${id} does not match its id`);
    return strategy;
  }
}
