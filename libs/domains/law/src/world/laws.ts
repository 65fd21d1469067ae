import type { RandomStream } from '@heldout/scoring';

const PLAIN_POWERS = [0.5, 1, 1, 1.5, 2];

/** Draws the pieces of one law. Every form is above 0 wherever its variables are. */
class Pieces {
  constructor(private readonly random: RandomStream) {}

  number(low: number, high: number): string {
    return this.random.uniform(low, high).toFixed(2);
  }

  /** Half of all exponents are plain, and the rest are in no textbook. */
  product(names: string[], fallingShare = 0.35): string {
    const factors = names.map((name) => {
      const size = this.random.uniform() < 0.5 ? String(this.random.pick(PLAIN_POWERS)) : this.number(0.4, 2);
      return `${this.random.uniform() < fallingShare ? '/' : '*'}${name}${size === '1' ? '' : `^${size}`}`;
    });
    return this.number(0.5, 1.5) + factors.join('');
  }
}

/** `first` and `second` may have a variable in common, or be the same one. */
type Form = (pieces: Pieces, first: string[], second: string[]) => string;

const product: Form = (draw, first, second) => draw.product([...new Set([...first, ...second])]);

const FORMS: Form[] = [
  product,
  product,
  (draw, first, second) =>
    `${draw.product(first, 0)} + ${draw.product(second, first[0] === second[0] ? 1 : 0.5)}`,
  (draw, first, second) => `${draw.product(first, 0)}/(1 + ${draw.product(second, 0)})`,
  (draw, first, second) => `${draw.product(first, 0)}*exp(-${draw.number(0.3, 0.9)}*${second.join('/')})`,
  (draw, first, second) => `${draw.product(first)}*log(1 + ${draw.product(second, 0)})`,
  (draw, first, second) => `${draw.product(first)}*tanh(${draw.product(second, 0)})`,
  (draw, first, second) => `sqrt(${draw.product(first, 0)} + ${draw.product(second, 1)})`,
  (draw, first, [wave]) =>
    `${draw.product(first)}*(1 + ${draw.number(0.2, 0.6)}*sin(${draw.number(2.5, 6)}*${wave!} + ${draw.number(0, 6)}))`,
];

export function drawLaw(parents: string[], random: RandomStream): string {
  const form = random.pick(FORMS);
  // A wave takes one variable, so the second part never has more.
  const [first, second] =
    parents.length === 1 ? [parents, parents] : [parents.slice(0, -1), parents.slice(-1)];
  return form(new Pieces(random), first, second);
}
