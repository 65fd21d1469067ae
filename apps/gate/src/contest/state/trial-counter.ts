import { NO_GROUPS, type RowOrder } from '@heldout/case-sets';
import { type EvidenceCase, type RegistrationBody, repeatsIn } from '@heldout/contracts';
import { groupCase, refereeFor, withRepeatsJoined } from '@heldout/decision';
import { evidenceOf, withCopiesInDoubt, withLaterRepeatsInDoubt, withRecount } from '@heldout/scoring';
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
    const { cases, outcome } = tallyOf(count);
    return outcome || end < this.firstRowOf(cases + 1) ? end : this.firstRowOf(cases);
  }

  count(before: Count, sheets: PlacedSheet[], end: number): Count & { hasEnough: boolean } {
    // A recount is read only once it is whole.
    if (tallyOf(before).outcome) return { tally: before.tally, countedCases: end, hasEnough: false };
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
  private casesIn(sheets: PlacedSheet[], first: number, end: number): EvidenceCase[] {
    const from = this.firstRowOf(first);
    const rows = this.rowsIn(sheets).filter((row) => row.case >= from && row.case < end);
    return this.casesOf(rows, first);
  }

  /** All of a trial's cases, whose rows come before `end`. Each recount follows with as many again. */
  evidenceIn(sheets: PlacedSheet[], end: number, recounts: number): EvidenceCase[] {
    const all = this.rowsIn(sheets);
    const rowsOfPass = (pass: number) => all.filter((row) => Math.floor(row.case / end) === pass);
    let rows = rowsOfPass(0);
    for (let pass = 1; pass <= recounts; pass++) {
      const again = rowsOfPass(pass);
      rows = rows.map((row, index) => withRecount(row, again[index]!, this.plan.metrics));
    }
    return this.casesOf(rows, 0);
  }

  private rowsIn(sheets: PlacedSheet[]): EvidenceCase[] {
    const { stateless, metrics } = this.plan;
    const rows = sheets.flatMap(({ sheet, firstCase }) => evidenceOf(sheet, firstCase, this.sideNames));
    return stateless ? rows : withLaterRepeatsInDoubt(rows, metrics);
  }

  private casesOf(rows: EvidenceCase[], first: number): EvidenceCase[] {
    const from = this.firstRowOf(first);
    const repeats = repeatsIn(this.plan.config);
    if (!this.order) return withRepeatsJoined(rows, repeats, this.plan.metrics);
    const offsetOf = (index: number) => (this.firstRowOf(index) - from) * repeats;
    const cases: EvidenceCase[] = [];
    for (let index = first; offsetOf(index + 1) <= rows.length; index++)
      cases.push(this.groupOf(index, rows.slice(offsetOf(index), offsetOf(index + 1))));
    return cases;
  }

  private groupOf(index: number, rows: EvidenceCase[]): EvidenceCase {
    const { config, stateless, metrics } = this.plan;
    const areCopies =
      (config['groupField'] ?? NO_GROUPS) === NO_GROUPS && rows[0]!.case !== rows.at(-1)!.case;
    return groupCase(index, areCopies && !stateless ? withCopiesInDoubt(rows, metrics) : rows, metrics);
  }

  private firstRowOf(index: number): number {
    return this.order ? (this.order.starts[index] ?? Infinity) : index;
  }
}
