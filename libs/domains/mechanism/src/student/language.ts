import { ARMED_STEPS, ATOMS, maskOf, type Rule, STEPS_TO_OPEN, trueAtoms } from '../world/rules';

/** A rule that the student can state. One flat shape, since the planner reads it for every state. */
export interface Form {
  /** The atoms that open the door. */
  readonly term: number;
  /** The atom that must come before them, or 0 if order plays no part. */
  readonly first: number;
  readonly steps: number;
}

export const levelForm = (term: number, steps: number): Form => ({ term, first: 0, steps });
export const orderedForm = (first: number, term: number): Form => ({ term, first, steps: 1 });
export const keyOf = ({ term, first, steps }: Form): number => term | (first << 12) | (steps << 24);
export const isWide = ({ first, steps }: Form): boolean => first !== 0 || steps === STEPS_TO_OPEN.sustained;
export const ruleOf = ({ term, first, steps }: Form): Rule =>
  first ? { kind: 'ordered', first, second: term } : { kind: 'level', anyOf: [term], steps };

/** A door under a form: its lowest bit says whether it is open, and the rest count steps. */
export type Clock = number;

/** The clock after a valid step. */
export function tick({ term, first, steps }: Form, clock: Clock, atoms: number, isOccupied: boolean): Clock {
  const isMet = (atoms & term) === term;
  const count = clock >> 1;
  if (first === 0) {
    if (!isMet) return isOccupied ? clock & 1 : 0;
    return clock & 1 || count + 1 >= steps ? (steps << 1) | 1 : (count + 1) << 1;
  }
  if (clock & 1 || (count > 0 && isMet)) return 1;
  return (count > 0 ? count - 1 : atoms & first && !isMet ? ARMED_STEPS : 0) << 1;
}

const BITS = ATOMS.map((_, bit) => 1 << bit);
const SENSORS = [0x003, 0x00c, 0x0f0, 0xf00];
const EMPTY = maskOf('P1_', 'P2_');
const NAMED = maskOf('P1A', 'P1B', 'P2A', 'P2B');
export const ANYTHING = maskOf('P1*', 'P2*');
export const AT_REST = trueAtoms(0, 0, 0);

export const bitsOf = (atoms: number): number[] => BITS.filter((bit) => atoms & bit);

/** Each atom alone, and each pair that speaks of two sensors. */
function termsOf(atoms: number): number[] {
  const bits = bitsOf(atoms);
  const pairs = bits.flatMap((one, place) => bits.slice(place + 1).map((other) => one | other));
  return [...bits, ...pairs.filter((pair) => SENSORS.every((sensor) => (pair & sensor) !== pair))];
}

/** The forms that could explain a door that opened as the atoms `now` held, of which `risen` had just come true. */
export function formsFor(now: number, risen: number, earlier: number, wide: boolean): Form[] {
  const forms: Form[] = [];
  const longest = wide ? STEPS_TO_OPEN.sustained : STEPS_TO_OPEN.delayed;
  for (const term of termsOf(now))
    for (let steps = 1; steps <= longest; steps++) forms.push(levelForm(term, steps));
  if (wide)
    for (const second of bitsOf(risen))
      for (const first of bitsOf(earlier & ~second)) forms.push(orderedForm(first, second));
  return forms;
}

/**
 * Occam's razor, in mispredicted readings. Where only one object can reach a plate, nothing tells "holds A" from
 * "holds anything", and `guess` breaks the tie.
 */
export function complexityOf({ term, first, steps }: Form, guess: 'any' | 'named'): number {
  const guessed = guess === 'any' ? ANYTHING : NAMED;
  let cost = first ? (first & AT_REST ? 1.5 : 0.5) : steps / 64;
  for (const bit of BITS)
    if ((term | first) & bit)
      cost += bit & EMPTY ? 1.75 : bit & guessed ? 1.125 : bit & (ANYTHING | NAMED) ? 1.25 : 1;
  return cost;
}
