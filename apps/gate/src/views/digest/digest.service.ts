import {
  type Arena,
  awaitsCap,
  type Caller,
  casesIn,
  type Digest,
  type DigestQuery,
} from '@heldout/contracts';
import { gainShownMostOfTheTime } from '@heldout/forecast';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { caseSetView, isPinned, setsOf } from '../../arenas/case-sets/set-rows';
import { loadArena } from '../../arenas/state/arena-state';
import { maySee } from '../../base/access/sight';
import { DATABASE } from '../../base/options';
import { ArenaViews } from '../arenas/arena-views';
import { proposalsWhere } from '../proposals/proposal-view';
import { asEntryTime, type ReceiptFilter, receiptsWhere } from '../receipts/receipt-filter';
import { TrialFigures } from '../stats/trial-figures';
import { CallViews } from './call-views';

const DAY_MS = 24 * 3600 * 1000;
/** With no trial to go by, the two sides are taken to differ on this share of the cases. */
const USUAL_DISAGREEMENT = 0.2;
/** A trial that stopped sooner had a plain winner, whose spread says little of a close one's. */
const LEAST_CASES_FOR_A_SPREAD = 50;
const TRIALS_LOOKED_AT = 10;

/** What has happened in an arena since a time. Each count is the length of a list that the API can page. */
@Injectable()
export class DigestService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly arenas: ArenaViews,
    private readonly calls: CallViews,
    private readonly figures: TrialFigures,
  ) {}

  async get(caller: Caller, name: string, query: DigestQuery): Promise<Digest> {
    const at = new Date();
    const since = asEntryTime(query.since ?? new Date(at.getTime() - DAY_MS).toISOString());
    const state = await loadArena(this.db, name);
    const arena = await this.arenas.get(caller, name);
    const receipts = async (filter: ReceiptFilter) =>
      this.db.receipt.count({ where: await receiptsWhere(this.db, caller, { arena: name, ...filter }) });
    const proposals = (filter: Parameters<typeof proposalsWhere>[2]) =>
      this.db.proposal.count({ where: proposalsWhere(caller, name, filter) });
    const failed = await proposals({ status: 'failed', since });
    const sets = (await setsOf(this.db, name)).filter((set) => isPinned(set, state));
    return {
      arena: name,
      since,
      at: at.toISOString(),
      verdicts: await receipts({ since }),
      won: await receipts({ since, won: true }),
      failed,
      failedEarlier: Math.max(0, (await proposals({ status: 'failed' })) - failed),
      cancelled: await proposals({ status: 'cancelled', since }),
      openDissents: await receipts({ dissent: true, standing: true }),
      calls: arena.hasEvaluator ? await this.calls.totals(caller, state, since) : null,
      sets: sets.map((set) => caseSetView(set, state)),
      detectable: await this.detectable(caller, arena),
    };
  }

  private async detectable(caller: Caller, arena: Arena): Promise<Digest['detectable']> {
    const { policy, budget, caseSets } = arena;
    const primary = arena.metrics[0]!;
    if (!caseSets.cases || policy.rule !== 'sequential' || budget.trialsLeft === 0 || awaitsCap(primary))
      return null;
    const range = primary.max - primary.min;
    const seen = await this.latestSpread(caller, arena.name, primary.name);
    const gain = gainShownMostOfTheTime({
      margin: policy.margin,
      alpha: budget.nextAlpha,
      cases: Math.min(policy.maxCases, casesIn(caseSets.cases)),
      range,
      deviation: seen?.deviation ?? range * Math.sqrt(USUAL_DISAGREEMENT),
    });
    return { smallestGain: gain < range ? gain : null, spreadFrom: seen?.receiptId ?? null };
  }

  private async latestSpread(caller: Caller, arenaName: string, metric: string) {
    const receipts = await this.db.receipt.findMany({
      where: { arenaName, hidden: maySee(caller, true) ? undefined : false },
      orderBy: { number: 'desc' },
      take: TRIALS_LOOKED_AT,
      select: { entry: { select: { hash: true, body: true } } },
    });
    for (const { entry } of receipts) {
      const { deviation, bySide } = await this.figures.of(entry, metric);
      if (deviation && bySide['champion']!.cases >= LEAST_CASES_FOR_A_SPREAD)
        return { deviation, receiptId: entry.hash };
    }
    return undefined;
  }
}
