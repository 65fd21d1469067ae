import type { Caller, Page, PageQuery, Sweep, SweepSummary } from '@heldout/contracts';
import { DomainRegistry, summarizeSide, type SweepTally } from '@heldout/scoring';
import type { Database, RunRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { loadArena } from '../../arenas/state/arena-state';
import { loadStrategyTexts, strategyOf } from '../../arenas/strategies/strategy-rows';
import { Cursors } from '../../base/cursors';
import { mapInSlices } from '../../base/in-slices';
import { DATABASE, type GateLimits, LIMITS_IN_FORCE } from '../../base/options';
import { toPage } from '../../base/paging';
import { loadSweep } from '../../contest/sweeps/load-sweep';
import { sheetShape } from '../../runs/state/run';

@Injectable()
export class SweepViews {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly cursors: Cursors,
    @Inject(LIMITS_IN_FORCE) private readonly limits: GateLimits,
    private readonly domains: DomainRegistry,
  ) {}

  async get(caller: Caller, id: string): Promise<Sweep> {
    const sweep = await loadSweep(this.db, caller, id);
    const strategies = await mapInSlices(await loadStrategyTexts(this.db, sweep.strategyIds), strategyOf);
    const tally = JSON.parse(sweep.tally) as SweepTally;
    const { metrics } = sheetShape(this.domains, sweep, 0);
    const results = sweep.sideNames.map((name, side) => ({
      name,
      strategy: strategies[side]!,
      ...summarizeSide(tally, side, metrics),
    }));
    return { ...this.summaryOf(sweep), champion: await this.championAt(sweep), results };
  }

  async list(arenaName: string, query: PageQuery): Promise<Page<SweepSummary>> {
    await loadArena(this.db, arenaName);
    const cursors = this.cursors.of('sweeps', arenaName);
    const rows = await this.db.run.findMany(
      cursors.newestFirst(query, { arenaName, kind: 'sweep', hidden: false }),
    );
    return toPage(rows, query, cursors.after, (sweep) => this.summaryOf(sweep));
  }

  load(caller: Caller, id: string): Promise<RunRow> {
    return loadSweep(this.db, caller, id);
  }

  private async championAt({ arenaName, createdAt }: RunRow): Promise<string> {
    // The two times come from two clocks, so the first reign counts whenever it began.
    const [reign] = await this.db.$queryRaw<{ id: string }[]>`
      SELECT strategy_id AS id FROM reigns JOIN entries USING (arena, seq)
       WHERE arena = ${arenaName} AND (at <= ${createdAt.toISOString()} OR seq = 0) ORDER BY seq DESC LIMIT 1`;
    return reign!.id;
  }

  private summaryOf(sweep: RunRow): SweepSummary {
    const { id, status, seed, cause, endedAt } = sweep;
    return {
      id,
      arena: sweep.arenaName,
      status: status === 'scored' ? 'running' : (status as Sweep['status']),
      seed,
      ownerId: sweep.ownerId,
      traces: sweep.traces,
      progress: { cases: sweep.countedCases, maxCases: sweep.maxCases, secondsLeft: secondsLeft(sweep) },
      cause,
      createdAt: sweep.createdAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
      expiresAt: endedAt && new Date(endedAt.getTime() + this.limits.sweepRetentionMs).toISOString(),
    };
  }
}

/** Goes by every result so far, counted or not, since one late shard holds up the count but not the work. */
function secondsLeft({ startedAt, endedAt, timedCases, maxCases }: RunRow): number | null {
  if (!startedAt || endedAt || timedCases === 0) return null;
  return Math.ceil((((Date.now() - startedAt.getTime()) / 1000) * (maxCases - timedCases)) / timedCases);
}
