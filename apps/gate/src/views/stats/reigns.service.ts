import {
  type Caller,
  type Page,
  type PageQuery,
  type PromotionBody,
  type Reign,
  type VerdictBody,
} from '@heldout/contracts';
import { DomainRegistry } from '@heldout/scoring';
import type { Database } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { loadArena } from '../../arenas/state/arena-state';
import { maySee } from '../../base/access/sight';
import { DATABASE } from '../../base/options';
import { numericCursor, toPage } from '../../base/paging';
import { TrialFigures } from './trial-figures';

const SIDES = ['champion', 'challenger'] as const;
const LARGEST_SEQ = 2_000_000_000;
const WITH_RECEIPT = { receipt: { select: { hidden: true, proposal: { select: { name: true } } } } } as const;

/** An arena's champions, each with its score. */
@Injectable()
export class ReignsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
    private readonly figures: TrialFigures,
  ) {}

  async list(caller: Caller, arenaName: string, query: PageQuery): Promise<Page<Reign>> {
    const { domain, config } = await loadArena(this.db, arenaName);
    const metric = this.domains.get(domain).metrics(config)[0]!.name;
    let endedAt = Math.min(Number(numericCursor(query) ?? LARGEST_SEQ), LARGEST_SEQ);
    const rows = await this.db.reign.findMany({
      where: { arenaName, seq: { lt: endedAt } },
      orderBy: { seq: 'desc' },
      take: query.limit + 1,
    });
    const page = toPage(
      rows,
      query,
      ({ seq }) => seq,
      (row) => row,
    );
    const entries = await this.db.entry.findMany({
      where: { arenaName, seq: { in: page.items.map(({ seq }) => seq) } },
      orderBy: { seq: 'desc' },
      include: WITH_RECEIPT,
    });

    const items: Reign[] = [];
    for (const [index, entry] of entries.entries()) {
      const { seq, at, kind, hash } = entry;
      const won = kind === 'promotion' ? await this.checkBehind(entry) : entry;
      const { body, receipt } = won;
      const strategy = page.items[index]!.strategyId;
      const trial = receipt ? won : await this.lastTrialOf(arenaName, strategy, endedAt);
      const isShown = trial?.receipt && maySee(caller, trial.receipt.hidden);
      items.push({
        seq,
        at,
        kind,
        entry: hash,
        receiptId: receipt && won.hash,
        strategy,
        name: receipt?.proposal?.name ?? null,
        diff: receipt && (JSON.parse(body) as VerdictBody).diff,
        score: isShown ? await this.scoreIn(trial, strategy, metric) : null,
      });
      endedAt = seq;
    }
    return { items, next: page.next };
  }

  private checkBehind(promotion: { body: string }) {
    const hash = (JSON.parse(promotion.body) as PromotionBody).receipt;
    return this.db.entry.findUniqueOrThrow({ where: { hash }, include: WITH_RECEIPT });
  }

  /** A champion that a rollback brought back may have run last in an earlier reign. */
  private lastTrialOf(arenaName: string, strategy: string, until: number) {
    const ranIn = SIDES.map((side) => ({ body: { contains: `"${side}":"${strategy}"` } }));
    return this.db.entry.findFirst({
      where: { arenaName, kind: 'verdict', seq: { lte: until }, OR: ranIn },
      orderBy: { seq: 'desc' },
      include: WITH_RECEIPT,
    });
  }

  private async scoreIn(trial: { hash: string; body: string }, strategy: string, metric: string) {
    const { sides } = JSON.parse(trial.body) as VerdictBody;
    const side = SIDES.find((each) => sides[each] === strategy);
    const score = side && (await this.figures.of(trial, metric)).bySide[side];
    return score ? { ...score, receiptId: trial.hash } : null;
  }
}
