import type { RandomStream } from '@heldout/scoring';
import { apply, type Column, wholePower } from '../numeric/columns';
import { predict } from './forward';
import type { Sample } from './sample';
import { constantTerm, fixed, free, type Sum, type Term, type Value } from './shape';

const POWERS = [1, 1, 1, 1, -1, -1, -1, 2, 2, -2];
const SIGNED_POWERS = [1, 1, 1, 2, 2, 3];

/** Makes the random pieces that moves add. */
export class Workshop {
  readonly variables: number;

  constructor(
    readonly sample: Sample,
    readonly random: RandomStream,
  ) {
    this.variables = sample.inputs.length;
  }

  chance(share: number): boolean {
    return this.random.uniform() < share;
  }

  sign(): number {
    return this.chance(0.5) ? 1 : -1;
  }

  /** Evenly spread in its logarithm. */
  between(low: number, high: number): number {
    return low * apply('exp', this.random.uniform() * apply('log', high / low));
  }

  constant(scale: Value): Term {
    return constantTerm(scale, this.variables);
  }

  /** A product of a few variables, with whole exponents that are fixed. */
  product(scale: number, { isPlain = false } = {}): Term {
    const term = this.constant(free(scale));
    const count = this.random.pick(isPlain ? [1, 1, 1, 2, 2, 3] : [1, 1, 2, 2, 3, 4]);
    for (const [order, variable] of this.random
      .shuffled([...term.powers.keys()])
      .slice(0, count)
      .entries()) {
      const plain = order === 0 ? 1 : this.random.pick([1, 1, -1]);
      term.powers[variable] = fixed(isPlain ? plain : this.powerFor(variable));
    }
    return term;
  }

  /** The same with free exponents: mostly for every variable, so that the fit chooses among them. */
  looseProduct(scale: number): Term {
    const term = this.product(scale);
    this.loosen(term, this.chance(0.7));
    return term;
  }

  powerFor(variable: number): number {
    return this.random.pick(this.sample.units.isPositive[variable] ? POWERS : SIGNED_POWERS);
  }

  loosen({ powers }: Term, unusedToo: boolean): void {
    for (const [variable, power] of powers.entries())
      if (this.sample.units.isPositive[variable] && (unusedToo || power.value !== 0)) power.isFree = true;
  }

  valuesOf(sum: Sum): Column {
    return predict(sum, this.sample);
  }

  largestOf(sum: Sum): number {
    return this.valuesOf(sum).reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  }

  /** The scale at which a product has the scale 1 in the data's own units, where laws tend to be plain. */
  naturalScaleOf({ powers }: Term): number {
    return powers.reduce(
      (scale, { value }, variable) => scale * wholePower(this.sample.units.inputs[variable]!, value),
      1,
    );
  }
}
