import {
  type CaseResultWord,
  type ComparisonQuery,
  GateError,
  isPairwise,
  LIMITS,
  type SweepComparison,
} from '@heldout/contracts';
import { DomainRegistry, practiceCaseOf, type ScoreSheet } from '@heldout/scoring';
import type { Database, RunRow } from '@heldout/store';
import { resultAgainst } from '@heldout/summaries';
import { Inject, Injectable } from '@nestjs/common';
import { inSlices } from '../../base/in-slices';
import { DATABASE } from '../../base/options';
import { numericCursor } from '../../base/paging';
import { configOf } from '../../runs/state/run';
import { sheetsOf } from './sweep-sheets';

/** The cases that one strategy of a sweep won and lost against another. */
@Injectable()
export class SweepComparisons {
  constructor(
    @Inject(DATABASE) private readonly db: Database,
    private readonly domains: DomainRegistry,
  ) {}

  async page(sweep: RunRow, query: ComparisonQuery): Promise<SweepComparison> {
    const names = (['base', 'side'] as const).map((field) => nameAt(sweep, query[field], field));
    const cases = Math.min(sweep.countedCases, LIMITS.comparedCases);
    const from = Number(numericCursor(query) ?? 0);
    const isJudged = isPairwise(configOf(sweep));
    const page: SweepComparison = {
      items: [],
      next: null,
      counts: { won: 0, lost: 0, tied: 0 },
      slices: [],
      cases,
    };
    const slices = new Set<string>();

    for await (const { sheet, firstCase } of inSlices(sheetsOf(this.db, this.domains, sweep, 0, cases)))
      for (let row = 0; row < Math.min(sheet.shape.cases, cases - firstCase); row++) {
        const slice = sheet.slices[row] ?? null;
        if (slice !== null) slices.add(slice);
        if (query.slice !== undefined && slice !== query.slice) continue;
        const result = resultIn(sheet, row, query, isJudged);
        page.counts[result] += 1;
        if (firstCase + row < from || result !== (query.result ?? result)) continue;
        if (page.items.length === query.limit) page.next ??= String(firstCase + row);
        else {
          const { sides, ...scored } = practiceCaseOf(sheet, firstCase, row, sweep.sideNames);
          page.items.push({
            ...scored,
            result,
            sides: Object.fromEntries(names.map((name) => [name, sides[name]!])),
          });
        }
      }
    return { ...page, slices: [...slices].sort() };
  }
}

function nameAt({ sideNames }: RunRow, place: number, field: string): string {
  if (place < sideNames.length) return sideNames[place]!;
  throw new GateError(
    'INVALID_FIELD',
    `${field}: the sweep has ${sideNames.length} strategies, counted from 0.`,
    {
      field,
    },
  );
}

/** A judge has already compared each side with the champion, so there its score is the result. */
function resultIn(
  sheet: ScoreSheet,
  row: number,
  { base, side }: ComparisonQuery,
  isJudged: boolean,
): CaseResultWord {
  const { direction, min, max } = sheet.shape.metrics[0]!;
  const worst = direction === 'max' ? min : max;
  // An infeasible design keeps its scores, and wins nothing by them.
  const scoreIn = (cell: number) => (sheet.status(cell) === 'infeasible' ? worst : sheet.score(cell, 0));
  const scoreOf = (place: number) => sheet.cellsOf(row, place).reduce((sum, cell) => sum + scoreIn(cell), 0);
  return resultAgainst(isJudged ? 0 : scoreOf(base), scoreOf(side), direction);
}
