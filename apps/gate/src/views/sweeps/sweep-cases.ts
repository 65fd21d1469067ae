import type { Page, PageQuery, SweepCase } from '@heldout/contracts';
import { toCsv } from '@heldout/platform';
import { DomainRegistry, practiceCaseOf } from '@heldout/scoring';
import type { Database, RunRow } from '@heldout/store';
import { Inject, Injectable } from '@nestjs/common';
import { DATABASE } from '../../base/options';
import { numericCursor } from '../../base/paging';
import { callsPerCase, sheetShape } from '../../runs/state/run';
import { sheetsOf } from './sweep-sheets';

/** Small enough that a long export leaves the event loop to other requests. */
const CELLS_AT_ONCE = 1000;

/** Reads the cases that a sweep has counted so far, holding one shard at a time. */
@Injectable()
export class SweepCases {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
  ) {}

  async page(sweep: RunRow, query: PageQuery): Promise<Page<SweepCase>> {
    const from = Math.min(Number(numericCursor(query) ?? 0), sweep.countedCases);
    const to = Math.min(from + query.limit, sweep.countedCases);
    const items: SweepCase[] = [];
    for await (const cases of this.between(sweep, from, to)) items.push(...cases);
    return { items, next: to < sweep.countedCases ? String(to) : null };
  }

  async *jsonLines(sweep: RunRow): AsyncIterable<string> {
    for await (const cases of this.between(sweep, 0, sweep.countedCases)) {
      yield cases.map((scored) => `${JSON.stringify(scored)}\n`).join('');
    }
  }

  async *csv(sweep: RunRow): AsyncIterable<string> {
    const metrics = sheetShape(this.domains, sweep, 0).metrics.map(({ name }) => name);
    yield toCsv([['case', 'slice', 'strategy', 'strategy_id', 'status', ...metrics, 'failure']]);
    for await (const cases of this.between(sweep, 0, sweep.countedCases)) {
      const rows = cases.flatMap((scored) =>
        sweep.sideNames.map((name, side) => {
          const { status, metrics: scores, failure } = scored.sides[name]!;
          return [
            scored.case,
            scored.slice,
            name,
            sweep.strategyIds[side],
            status,
            ...metrics.map((metric) => scores[metric]),
            failure,
          ];
        }),
      );
      yield toCsv(rows);
    }
  }

  private async *between(sweep: RunRow, from: number, to: number): AsyncIterable<SweepCase[]> {
    const casesAtOnce = Math.ceil(CELLS_AT_ONCE / callsPerCase(sweep));
    for await (const { sheet, firstCase } of sheetsOf(this.db, this.domains, sweep, from, to)) {
      const end = Math.min(to, firstCase + sheet.shape.cases);
      for (let next = Math.max(from, firstCase); next < end; next += casesAtOnce)
        yield Array.from({ length: Math.min(casesAtOnce, end - next) }, (_, offset) =>
          practiceCaseOf(sheet, firstCase, next + offset - firstCase, sweep.sideNames),
        );
    }
  }
}
