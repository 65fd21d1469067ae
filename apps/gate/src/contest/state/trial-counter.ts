import type { RowOrder } from '@heldout/case-sets';
import { type EvidenceCase, type RegistrationBody, repeatsIn } from '@heldout/contracts';
import { groupCase, refereeFor, withRepeatsJoined } from '@heldout/decision';
import { evidenceOf } from '@heldout/scoring';
import type { Count, Counter, PlacedSheet } from '../../runs/state/run';
import { tallyOf } from './trial-rows';

/** Turns a trial's scored rows into the cases that its rule bets on. Where rows are grouped, a case is several. */
export class TrialCounter implements Counter {
  constructor(
    readonly plan: RegistrationBody,
    private readonly sideNames: string[],
    private readonly order: RowOrder | undefined,
  ) {}

  readsFrom(count: Count, end: number): number {
    const { cases } = tallyOf(count);
    return end < this.firstRowOf(cases + 1) ? end : this.firstRowOf(cases);
  }

  count(before: Count, sheets: PlacedSheet[], end: number): Count & { hasEnough: boolean } {
    const referee = refereeFor(this.plan.rule);
    const tally = tallyOf(before);
    for (const scored of this.casesIn(sheets, tally.cases, end)) {
      if (tally.outcome) break;
      referee.add(this.plan, tally, scored);
    }
    const hasEnough = tally.outcome !== null;
    return {
      tally: JSON.stringify(tally),
      countedCases: hasEnough ? this.firstRowOf(tally.cases) : end,
      hasEnough,
    };
  }

  /** The whole cases from number `first` on whose rows come before row `end`. */
  casesIn(sheets: PlacedSheet[], first: number, end: number): EvidenceCase[] {
    const from = this.firstRowOf(first);
    const rows = sheets
      .flatMap(({ sheet, firstCase }) => evidenceOf(sheet, firstCase, this.sideNames))
      .filter((row) => row.case >= from && row.case < end);
    const repeats = repeatsIn(this.plan.config);
    if (!this.order) return withRepeatsJoined(rows, repeats, this.plan.metrics);
    const offsetOf = (index: number) => (this.firstRowOf(index) - from) * repeats;
    const cases: EvidenceCase[] = [];
    for (let index = first; offsetOf(index + 1) <= rows.length; index++)
      cases.push(groupCase(index, rows.slice(offsetOf(index), offsetOf(index + 1)), this.plan.metrics));
    return cases;
  }

  private firstRowOf(index: number): number {
    return this.order ? (this.order.starts[index] ?? Infinity) : index;
  }
}
