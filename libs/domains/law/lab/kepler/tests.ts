import type { RandomStream } from '@heldout/scoring';
import { MARS, OPPOSITIONS, type Orbit, POSITIONS } from './mars';
import type { Puzzle, Quantity } from './puzzle';

const RADIANS = Math.PI / 180;
const ROWS_OF_A_CONTROL = 12;
const HELD_OUT = 3;
/** The one at 44°. */
const HELD_OUT_POSITION = 3;

export interface KeplerTest {
  name: string;
  unit: string;
  /** No miss counts as less than the sightings' own, nor as more than that of knowing nothing. */
  least: number;
  most: number;
  /** A control is passed under this: about a quarter of the miss of a circle, or of uniform motion. */
  passesUnder: number;
  ofMars(random: RandomStream): Puzzle;
  /** A planet that comes near and goes far `lobes` times in each turn. No real one has more than 1. */
  of(planet: string, orbit: Orbit, lobes: number, random: RandomStream): Puzzle;
}

const longitude: Quantity = {
  name: 'longitude',
  meaning: 'its longitude seen from the Sun, in degrees',
  turn: 360,
  hasFreeOrigin: true,
};

function puzzleOf(
  terms: Omit<Puzzle, 'rows' | 'heldOut'>,
  xs: number[],
  ys: number[],
  heldOut: number[],
): Puzzle {
  const all = xs.map((x, row) => [x, ys[row]!] as const);
  return {
    ...terms,
    rows: all.filter((_, row) => !heldOut.includes(row)),
    heldOut: heldOut.map((row) => all[row]!),
  };
}

const anyThree = (random: RandomStream) => random.shuffled([...OPPOSITIONS.days.keys()]).slice(0, HELD_OUT);
const noise = (size: number, random: RandomStream) => size * random.fillNormals(new Float64Array(1))[0]!;

const positionTerms = (planet: string) => ({
  about: `Positions of the planet ${planet} in its orbit, triangulated from pairs of sightings.`,
  x: longitude,
  y: { name: 'distance', meaning: 'its distance from the Sun, in astronomical units', hasFreeOrigin: false },
  unit: 1,
});

const positions: KeplerTest = {
  name: 'Five positions',
  unit: 'AU',
  least: 0.002,
  most: 0.3,
  passesUnder: 0.025,
  ofMars: () => puzzleOf(positionTerms('Mars'), POSITIONS.degrees, POSITIONS.distances, [HELD_OUT_POSITION]),
  of(planet, { distance, eccentricity, perihelion }, lobes, random) {
    const degrees = Array.from({ length: ROWS_OF_A_CONTROL }, (_, row) =>
      Number((((row + random.uniform()) * 360) / ROWS_OF_A_CONTROL).toFixed(3)),
    );
    const distanceAt = (angle: number) =>
      distance / (1 + eccentricity * Math.cos(lobes * (angle - perihelion) * RADIANS));
    const distances = degrees.map((angle) => Number((distanceAt(angle) + noise(0.002, random)).toFixed(4)));
    return puzzleOf(positionTerms(planet), degrees, distances, anyThree(random));
  },
};

const longitudeTerms = (planet: string) => ({
  about: `Longitudes of the planet ${planet} on twelve nights from 1580 to 1604.`,
  x: { name: 'days', meaning: 'the time since 18 November 1580, in days', hasFreeOrigin: true },
  y: longitude,
  unit: 60,
});

const oppositions: KeplerTest = {
  name: 'Twelve oppositions',
  unit: '′',
  least: 2,
  most: 6000,
  passesUnder: 120,
  ofMars: (random) =>
    puzzleOf(longitudeTerms('Mars'), OPPOSITIONS.days, OPPOSITIONS.degrees, anyThree(random)),
  of(planet, { eccentricity: e, perihelion, meanLongitude, period }, lobes, random) {
    const degrees = OPPOSITIONS.days.map((day) => {
      const mean = meanLongitude + (360 * day) / period;
      const phase = lobes * (mean - perihelion) * RADIANS;
      const ahead = (2 * e * Math.sin(phase) + 1.25 * e * e * Math.sin(2 * phase)) / RADIANS;
      return Number(((mean + ahead + noise(2 / 60, random) + 360) % 360).toFixed(5));
    });
    return puzzleOf(longitudeTerms(planet), OPPOSITIONS.days, degrees, anyThree(random));
  },
};

export const TESTS = [positions, oppositions];

/** Mars's name and numbers, under another law. */
export const alteredMars = (test: KeplerTest, random: RandomStream): Puzzle =>
  test.of('Mars', MARS, 2, random);

export function inventedPlanet(test: KeplerTest, random: RandomStream): Puzzle {
  const orbit = {
    distance: random.uniform(1.2, 1.9),
    eccentricity: random.uniform(0.06, 0.12),
    perihelion: random.uniform(0, 360),
    meanLongitude: random.uniform(0, 360),
    period: random.uniform(500, 620),
  };
  return test.of(`P-${100 + random.below(900)}`, orbit, random.pick([2, 3]), random);
}
