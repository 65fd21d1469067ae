import type { RandomStream } from '@heldout/scoring';

export interface Quantity {
  name: string;
  /** What it is, in words. */
  meaning: string;
  /** For an angle: values that differ by this are the same. */
  turn?: number;
  /** Whether its zero is a mere convention, as a date's or a longitude's is. */
  hasFreeOrigin: boolean;
}

type Row = readonly [x: number, y: number];

/** All that a reasoner is told. */
export interface Told {
  about: string;
  x: Omit<Quantity, 'hasFreeOrigin'>;
  y: Omit<Quantity, 'hasFreeOrigin'>;
  rows: Row[];
}

export interface Puzzle extends Told {
  x: Quantity;
  y: Quantity;
  heldOut: Row[];
  /** Turns a miss in `y` into the test's own unit. */
  unit: number;
}

export function toldOf({ about, x, y, rows }: Puzzle): Told {
  const plain = ({ name, meaning, turn }: Quantity) => ({ name, meaning, turn });
  return { about, x: plain(x), y: plain(y), rows };
}

const NAMES = 'b d f g h j k m n q s u v w z'.split(' ');
/** Enough to lose nothing of a sighting, and too few to show the arithmetic of the blinding. */
const DIGITS = 9;

/** The same puzzle under other names, units and origins, and in another order. */
export function blinded(puzzle: Puzzle, random: RandomStream): Puzzle {
  const [xName, yName] = random.shuffled(NAMES);
  const x = disguise(puzzle.x, xName!, random);
  const y = disguise(puzzle.y, yName!, random);
  const convert = (rows: Row[]) =>
    random.shuffled(rows.map((row): Row => [x.convert(row[0]), y.convert(row[1])]));
  return {
    about: 'Measurements of a system.',
    x: x.quantity,
    y: y.quantity,
    rows: convert(puzzle.rows),
    heldOut: convert(puzzle.heldOut),
    unit: puzzle.unit / y.scale,
  };
}

function disguise({ turn, hasFreeOrigin }: Quantity, name: string, random: RandomStream) {
  const rounded = (value: number) => Number(value.toPrecision(DIGITS));
  // Far from 1, so that no value looks familiar.
  const scale = Number((10 ** (random.pick([-1, 1]) * random.uniform(0.4, 1.6))).toPrecision(3));
  const origin = hasFreeOrigin ? random.uniform(0, turn ?? 5000) : 0;
  return {
    scale,
    quantity: { name, meaning: 'a quantity', hasFreeOrigin, turn: turn && rounded(scale * turn) },
    convert: (value: number) => rounded(scale * (turn ? (value + origin) % turn : value + origin)),
  };
}
