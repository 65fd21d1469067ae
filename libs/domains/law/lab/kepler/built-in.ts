import {
  angleOf,
  type Column,
  dot,
  freeValuesIn,
  linearFit,
  type MoveFamily,
  nearestTurn,
  scoreOf,
  Search,
  write,
} from '@heldout/law';
import { RandomStream } from '@heldout/scoring';
import type { Told } from './puzzle';

const TURN = 2 * Math.PI;
const STEPS = 150;
const FAMILIES: MoveFamily[] = ['sums', 'groups'];
const ROWS_A_HARMONIC = 3;
/** The fastest rate that is tried, in turns between one row and the next. */
const MOST_TURNS_A_ROW = 2;
const RATES_A_TURN = 200;
/** Of two rates that leave like misses, the one with the smaller ripple is the likelier. */
const RIPPLE_PRICE = 0.01;

/** Writes numbers as free constants that start from their values. */
class Constants {
  readonly starts: string[] = [];
  readonly from = (value: number): string => `c${this.starts.push(`c${this.starts.length + 1} ~ ${value};`)}`;
}

/**
 * The built-in search, on what is left once names, units, origins and order are taken out. It knows only what an angle is:
 * that a quantity which depends on one repeats, and that one which depends on time may go round.
 */
export function builtInFormula({ x, y, rows }: Told): string {
  const sorted = rows.toSorted((a, b) => a[0] - b[0]);
  const xs = Float64Array.from(sorted, (row) => row[0]);
  const ys = Float64Array.from(sorted, (row) => row[1]);
  const constants = new Constants();
  const statements =
    y.turn === undefined
      ? [
          `angle = ${TURN / x.turn!}*${x.name};`,
          ...repeating(
            xs.map((each) => (TURN * each) / x.turn!),
            ys,
            constants,
          ),
        ]
      : goingRound(
          x.name,
          xs,
          ys.map((each) => (TURN * each) / y.turn!),
          constants,
        );
  const result = y.turn === undefined ? 'ripple' : `wrap(${y.turn / TURN}*(angle + ripple), ${y.turn})`;
  return [...constants.starts, ...statements, result].join(' ');
}

/** Defines `ripple` from `angle`, by a search on the cosine and sine of its strongest harmonic, counted from the crest. */
function repeating(angles: Column, values: Column, constants: Constants): string[] {
  const { harmonic, crest } = strongestHarmonic(angles, values);
  const phases = angles.map((angle) => harmonic * angle - crest);
  const order = [...phases.keys()].sort((a, b) => Math.cos(phases[a]!) - Math.cos(phases[b]!));
  // The search takes another path at the least change, so the last digits, which a change of units alters, are dropped.
  const inOrder = (read: (row: number) => number) =>
    Float64Array.from(order, (row) => Number(read(row).toFixed(4)) + 0);
  const size = Math.max(...values.map(Math.abs));
  const data = {
    inputs: [Math.cos, Math.sin].map((wave) => inOrder((row) => wave(phases[row]!))),
    target: inOrder((row) => values[row]! / size),
  };
  const search = new Search(data, {
    random: new RandomStream('kepler', 'search'),
    price: 1,
    families: FAMILIES,
    isRobust: false,
  });
  search.reweigh();
  for (let step = 0; step < STEPS; step++) search.step();
  // It chose the crest from the rows too, so it may take only a few constants more.
  const modest = search.archive.all.filter(
    ({ sum }) => freeValuesIn(sum).length <= Math.max(2, values.length / ROWS_A_HARMONIC),
  );
  const { sum } = modest.reduce((best, each) => (scoreOf(each, 1) < scoreOf(best, 1) ? each : best));
  const number = (value: number) => (value === 1 ? '1' : constants.from(value));
  return [
    `phase = ${harmonic}*angle - ${constants.from(crest)}; along = cos(phase); across = sin(phase);`,
    `ripple = ${size}*(${write(sum, { spellings: ['along', 'across'], sample: search.sample, number })});`,
  ];
}

function strongestHarmonic(angles: Column, values: Column) {
  const fits = Array.from({ length: Math.floor(angles.length / ROWS_A_HARMONIC) }, (_, index) => {
    const harmonic = index + 1;
    const columns = [
      ...[Math.cos, Math.sin].map((wave) => angles.map((angle) => wave(harmonic * angle))),
      angles.map(() => 1),
    ];
    const weights = linearFit(columns, values);
    const misses = values.map((value, row) =>
      columns.reduce((rest, column, at) => rest - weights[at]! * column[row]!, value),
    );
    return { harmonic, crest: angleOf(weights[0]!, weights[1]!), weights, loss: dot(misses, misses) };
  });
  return fits.reduce((best, each) => (each.loss < best.loss ? each : best));
}

/** Finds the steady rate at which an angle goes round, and then what repeats about that. */
function goingRound(name: string, times: Column, angles: Column, constants: Constants): string[] {
  const first = times[0]!;
  const span = times.at(-1)! - times[0]!;
  const shares = times.map((time) => (time - first) / span);
  const steadyAt = (rate: number) => {
    const behind = angles.map((angle, row) => angle - rate * shares[row]!);
    const sumOf = (wave: (angle: number) => number) => behind.reduce((sum, angle) => sum + wave(angle), 0);
    const start = angleOf(sumOf(Math.cos), sumOf(Math.sin));
    const steady = shares.map((share) => start + rate * share);
    const ahead = behind.map((angle) => nearestTurn(angle - start, TURN));
    const { weights, loss } = strongestHarmonic(steady, ahead);
    return { rate, start: start + weights[2]!, loss: loss + RIPPLE_PRICE * dot(ahead, ahead) };
  };
  const rates = Array.from(
    { length: MOST_TURNS_A_ROW * times.length * RATES_A_TURN },
    (_, step) => (TURN * (step + 1)) / RATES_A_TURN,
  );
  const { rate, start } = rates.map(steadyAt).reduce((best, each) => (each.loss < best.loss ? each : best));
  const steady = shares.map((share) => start + rate * share);
  const ahead = angles.map((angle, row) => nearestTurn(angle - steady[row]!, TURN));
  return [
    `angle = ${constants.from(start)} + ${constants.from(rate)}*(${name} - ${first})/${span};`,
    ...repeating(steady, ahead, constants),
  ];
}
