import {
  type ArenaStats,
  AuditOutcome,
  type Caller,
  type CsvQuery,
  type Details,
  FRONTIER_VERDICTS,
  type VerdictBody,
  verdictInFull,
} from '@heldout/contracts';
import { toCsv } from '@heldout/platform';
import type { Database, TallyRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { type ArenaState, loadArena } from '../../arenas/state/arena-state';
import { findHead } from '../../arenas/state/entry-rows';
import { entrySpans } from '../../arenas/state/entry-spans';
import { maySee } from '../../base/access/sight';
import { DATABASE } from '../../base/options';
import { standingAudits } from '../../features/audits/audit-of';
import { DiscoveriesService } from '../../features/worlds/discoveries.service';

const VERDICTS = ['promoted', 'refused', 'inconclusive'] as const;
const RECEIPT_COLUMNS =
  'receipt at seq name proposer verdict reason cases alpha gain gain_low gain_high champion challenger diff dissents';

@Injectable()
export class StatsService {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly discoveries: DiscoveriesService,
  ) {}

  async stats(caller: Caller, arenaName: string): Promise<ArenaStats> {
    const { champion, policy } = await loadArena(this.db, arenaName);
    const tallies = await this.db.tally.findMany({ where: { arenaName } });
    const receipts = tallies.filter(({ subject }) => subject === 'receipts');
    const audits = tallies.filter(({ subject }) => subject === 'audits');
    const [won, ...lost] = policy.rule === 'frontier' ? FRONTIER_VERDICTS : VERDICTS;
    // A claim can be `inconclusive` too, but is no trial for promotion.
    const challenges = receipts
      .filter(({ second: reason }) => reason !== 'too-small')
      .map((tally) =>
        maySee(caller, tally.hidden) ? { ...tally, first: verdictInFull(tally.first, tally.second) } : tally,
      );
    const verdicts = countsBy(challenges, 'first', [...VERDICTS, won, ...lost]);
    const losses = lost.reduce((sum, verdict) => sum + verdicts[verdict]!, 0);
    const decided = losses + verdicts[won]! + (verdicts['passed'] ?? 0);
    const total = receipts.reduce((sum, { count }) => sum + count, 0);
    return {
      arena: arenaName,
      champion,
      receipts: total,
      verdicts,
      promotedChecks: await this.db.entry.count({ where: { arenaName, kind: 'promotion' } }),
      reasons: countsBy(
        receipts.filter(({ hidden }) => maySee(caller, hidden)),
        'second',
      ),
      refusalRate: decided > 0 ? losses / decided : null,
      audits: {
        computed: countsBy(audits, 'first', AuditOutcome.options),
        model: countsBy(audits, 'second', AuditOutcome.options),
      },
      discoveries: await this.db.discovery.count({ where: { arenaName, model: { not: null } } }),
    };
  }

  async csv(caller: Caller, arena: string, { rows }: CsvQuery): Promise<AsyncIterable<string>> {
    const state = await loadArena(this.db, arena);
    return rows === 'receipts' ? this.receiptRows(caller, arena) : this.hypothesisRows(state);
  }

  private async *receiptRows(caller: Caller, arenaName: string): AsyncIterable<string> {
    yield toCsv([RECEIPT_COLUMNS.split(' ')]);
    const head = await findHead(this.db, arenaName);
    for await (const seq of entrySpans(this.db, arenaName, 0, head!.seq)) {
      const page = await this.db.receipt.findMany({
        where: { entry: { arenaName, seq } },
        orderBy: { number: 'asc' },
        include: { entry: true, audits: true, proposal: { select: { name: true, proposerName: true } } },
      });
      const rows = page.map(({ id, entry, details, proposal, audits, verdict, hidden }) => {
        const { sides, diff } = JSON.parse(entry.body) as VerdictBody;
        const { reason, cases, alpha, gain } = (
          maySee(caller, hidden) ? JSON.parse(details) : {}
        ) as Partial<Details>;
        const dissents = standingAudits(audits).filter(({ computed, model }) =>
          [computed, model].includes('dissent'),
        ).length;
        return [
          ...[
            id,
            entry.at,
            entry.seq,
            proposal?.name,
            proposal?.proposerName,
            verdictInFull(verdict, reason),
            reason,
            cases,
            alpha,
          ],
          ...[
            gain?.mean,
            gain?.low,
            gain?.high,
            sides['champion'] ?? sides['control'],
            sides['challenger'] ?? sides['treatment'],
            JSON.stringify(diff),
            dissents,
          ],
        ];
      });
      yield toCsv(rows);
    }
  }

  private async *hypothesisRows(arena: ArenaState): AsyncIterable<string> {
    for await (const rows of this.discoveries.hypothesisTable(arena)) yield toCsv(rows);
  }
}

function countsBy(groups: TallyRow[], key: 'first' | 'second', always: string[] = []) {
  const counts = Object.fromEntries(always.map((name) => [name, 0]));
  for (const group of groups) counts[group[key]] = (counts[group[key]] ?? 0) + group.count;
  return counts;
}
