/** A switch on or off, or a plate holding A, B, anything or nothing. A set of atoms is a mask of these bits. */
export const ATOMS = [
  'S1+',
  'S1-',
  'S2+',
  'S2-',
  'P1A',
  'P1B',
  'P1*',
  'P1_',
  'P2A',
  'P2B',
  'P2*',
  'P2_',
] as const;
export type Atom = (typeof ATOMS)[number];

export const maskOf = (...atoms: readonly Atom[]): number =>
  atoms.reduce((mask, atom) => mask | (1 << ATOMS.indexOf(atom)), 0);

export const atomsIn = (mask: number): Atom[] => ATOMS.filter((_, bit) => (mask >> bit) & 1);

/** Nothing, A or B. */
export type Load = 0 | 1 | 2;
const PLATE_ATOMS = [0b1000, 0b0101, 0b0110];

/** The atoms that are true of these switches (one bit each) and plates. */
export function trueAtoms(switches: number, plate1: Load, plate2: Load): number {
  return (
    (switches & 1 ? 1 : 2) |
    (switches & 2 ? 4 : 8) |
    (PLATE_ATOMS[plate1]! << 4) |
    (PLATE_ATOMS[plate2]! << 8)
  );
}

export type Rule =
  /** Open once all the atoms of any one term have held for `steps` valid steps in a row, and shut when none does. */
  | { kind: 'level'; anyOf: readonly number[]; steps: number }
  /** Armed while `first` holds without `second`. Open for good if `second` follows in time. */
  | { kind: 'ordered'; first: number; second: number };

export const STEPS_TO_OPEN = { prompt: 1, delayed: 2, sustained: 3 } as const;
export const ARMED_STEPS = 30;

export function describeRule(rule: Rule): string {
  const term = (mask: number) => atomsIn(mask).join(' & ');
  if (rule.kind === 'ordered') return `${term(rule.first)} then ${term(rule.second)}`;
  return rule.anyOf.map(term).join(' | ') + (rule.steps > 1 ? ` for ${rule.steps} steps` : '');
}
