import { axisOf, type Calibration, type HitRate, type ScoredPrediction } from '@heldout/contracts';
import { type RecordedTrial, triesAStrategy } from './trial';

class Tally {
  private readonly outcomes = { confirmed: 0, refuted: 0, inconclusive: 0 };
  private sized = 0;
  private sizeErrors = 0;

  add({ outcome, sizeError }: ScoredPrediction): void {
    this.outcomes[outcome]++;
    if (sizeError === undefined) return;
    this.sized++;
    this.sizeErrors += Math.abs(sizeError);
  }

  rate(): HitRate {
    const { confirmed, refuted } = this.outcomes;
    return {
      ...this.outcomes,
      hitRate: confirmed + refuted === 0 ? null : confirmed / (confirmed + refuted),
      meanSizeError: this.sized === 0 ? null : this.sizeErrors / this.sized,
    };
  }
}

/** In a map, because the names are users' text. */
class Tallies {
  private readonly byName = new Map<string | null, Tally>();

  add(name: string | null, prediction: ScoredPrediction): void {
    if (!this.byName.has(name)) this.byName.set(name, new Tally());
    this.byName.get(name)!.add(prediction);
  }

  /** By name, with the nameless last. */
  rates(): Calibration['byAxis'] {
    return [...this.byName]
      .sort(([a], [b]) => (a !== null && (b === null || a < b) ? -1 : 1))
      .map(([name, tally]) => ({ name, ...tally.rate() }));
  }
}

/** Folds receipts into hit rates, and keeps none of them. */
export class CalibrationFold {
  private readonly overall = new Tally();
  private readonly byProposer = new Tallies();
  private readonly byObjective = new Tallies();
  private readonly byAxis = new Tallies();
  private hidden = 0;
  private measured = 0;

  add({ registration, details }: RecordedTrial): void {
    if (!triesAStrategy(registration)) return;
    // The built-in search expects what it saw in screening, which is no foresight.
    if (registration.hypothesis?.['proposer'] === 'search') {
      this.measured += registration.predictions?.length ?? 0;
      return;
    }
    // What was predicted is public. Only how it turned out is hidden.
    if (!details) this.hidden += registration.predictions?.length ?? 0;
    for (const prediction of details?.predictions ?? []) {
      this.overall.add(prediction);
      this.byProposer.add(registration.by.name, prediction);
      this.byObjective.add(prediction.metric, prediction);
      this.byAxis.add(axisOf(registration.hypothesis), prediction);
    }
  }

  result(): Calibration {
    return {
      overall: this.overall.rate(),
      byProposer: this.byProposer.rates(),
      byObjective: this.byObjective.rates(),
      byAxis: this.byAxis.rates(),
      hidden: this.hidden,
      measured: this.measured,
    };
  }
}
