/** Triangulated from pairs of Tycho Brahe's sightings. Credit: Sky & Telescope's exercise "The Orbit of Mars". */
export const POSITIONS = {
  degrees: [158.091, 149.218, 330.125, 44.386, 185.2],
  distances: [1.6747, 1.6912, 1.3789, 1.5027, 1.639],
};

/** Of 1580 to 1604, with days from the first. Credit: Tycho Brahe's observations, as Kepler reduced them in Astronomia Nova (1609). */
export const OPPOSITIONS = {
  days: [
    0, 770.1021, 1534.7382, 2299.2444, 3069.2028, 3854.2583, 4663.6639, 5459.9639, 6234.5924, 7000.5215,
    7764.5292, 8531.6194,
  ],
  degrees: [
    66.47639, 106.925, 141.60278, 175.71667, 214.38333, 266.71667, 342.26667, 47.52778, 92.46667, 128.63333,
    162.45, 198.61944,
  ],
};

export interface Orbit {
  /** In AU, at right angles to the perihelion. */
  distance: number;
  eccentricity: number;
  /** In degrees, as is the mean longitude on the first day. */
  perihelion: number;
  meanLongitude: number;
  period: number;
}

export const MARS: Orbit = {
  distance: 1.51,
  eccentricity: 0.0927,
  perihelion: 328.9,
  meanLongitude: 55.9,
  period: 686.92,
};
