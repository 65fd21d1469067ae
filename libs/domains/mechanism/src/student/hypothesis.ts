import { atomsIn, maskOf } from '../world/rules';
import type { StudentKnobs } from './knobs';
import { type Clock, complexityOf, type Form, keyOf, levelForm, orderedForm, tick } from './language';
import { MOST_EVIDENCE, type SavedHypothesis } from './memory';
import type { Reading } from './senses';

const MOST_CONTRADICTIONS = 2;
const REFUTATION_DOUBT = 4;

/** A form, with the evidence on it. It runs a door of its own beside the real one. */
export class Hypothesis {
  readonly key: number;
  private readonly complexity: number;
  /** Episodes in which it explained an opening and stood. */
  support = 0;
  /** Episodes that refuted it, since the last that supported it. */
  contradictions = 0;
  /** Mispredicted readings, beyond those of the door's best hypothesis. */
  doubt = 0;

  // These four last for an episode.
  clock: Clock = 0;
  isRefuted = false;
  hasExplained = false;
  private missesInARow = 0;

  constructor(
    readonly form: Form,
    guess: StudentKnobs['plate_guess'],
  ) {
    this.key = keyOf(form);
    this.complexity = complexityOf(form, guess);
  }

  static load(
    { rule, support, contradictions, doubt }: SavedHypothesis,
    guess: StudentKnobs['plate_guess'],
  ): Hypothesis {
    const form =
      rule.kind === 'level'
        ? levelForm(maskOf(...rule.atoms), rule.steps)
        : orderedForm(maskOf(rule.first), maskOf(rule.second));
    return Object.assign(new Hypothesis(form, guess), { support, contradictions, doubt });
  }

  /** Less is better. */
  get cost(): number {
    return this.complexity + this.doubt;
  }

  get isContradicted(): boolean {
    return this.isRefuted || (this.contradictions > MOST_CONTRADICTIONS && !this.hasExplained);
  }

  /** Once refuted, it sits out the rest of the episode. */
  test(reading: Reading): void {
    if (this.isRefuted) return;
    if (reading.isValid) this.clock = tick(this.form, this.clock, reading.atoms, reading.isOccupied);
    if ((this.clock & 1) === reading.open) {
      this.missesInARow = 0;
      return;
    }
    this.doubt += reading.weight;
    if (++this.missesInARow < reading.needed) return;
    this.isRefuted = true;
    this.doubt += REFUTATION_DOUBT;
  }

  /** The evidence as it would stand if the episode ended now. Its bounds let a new rule overtake an old one. */
  evidence(leastDoubt: number): Pick<SavedHypothesis, 'support' | 'contradictions' | 'doubt'> {
    const bounded = (amount: number) => Math.min(amount, MOST_EVIDENCE);
    const doubt = bounded(this.doubt - leastDoubt);
    if (this.isRefuted)
      return { support: this.support / 2, contradictions: bounded(this.contradictions + 1), doubt };
    if (this.hasExplained) return { support: bounded(this.support + 1), contradictions: 0, doubt };
    return { support: this.support, contradictions: this.contradictions, doubt };
  }

  endEpisode(leastDoubt: number, decay: number): void {
    const { support, contradictions, doubt } = this.evidence(leastDoubt);
    this.support = support * decay;
    this.contradictions = contradictions * decay;
    this.doubt = doubt * decay;
    this.clock = this.missesInARow = 0;
    this.isRefuted = this.hasExplained = false;
  }

  save(door: 0 | 1, leastDoubt: number): SavedHypothesis {
    const { term, first, steps } = this.form;
    const rule: SavedHypothesis['rule'] = first
      ? { kind: 'ordered', first: atomsIn(first)[0]!, second: atomsIn(term)[0]! }
      : { kind: 'level', atoms: atomsIn(term), steps };
    return { door, rule, ...this.evidence(leastDoubt) };
  }
}
