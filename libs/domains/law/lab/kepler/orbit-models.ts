import { dot, evaluate, fitFormula, nearestTurn, parseFormula, rowsOf, tableOf } from '@heldout/law';
import { OPPOSITIONS } from './mars';

/** M is the mean angle from the perihelion, c3. Angles are radians, and c1 turns days into them. */
const MEAN = 'c1 ~ 0.009147; c2 ~ 0.98; c3 ~ 5.74; M = c1*days + c2 - c3;';
const degrees = (angle: string) => `wrap(180/pi*(${angle}), 360)`;
/** The planet is at the angle E from the circle's centre, and the Sun that far from the centre. */
const seenFromSun = (offset: string) =>
  degrees(`c3 + E + asin(${offset}*sin(E)/sqrt(1 + ${offset}^2 - 2*${offset}*cos(E)))`);

const MODELS = {
  'Uniform motion round the Sun': `c1 ~ 0.009147; c2 ~ 0.98; ${degrees('c1*days + c2')}`,
  'Uniform motion on an off-centre circle': `${MEAN} c4 ~ 0.18; E = M; ${seenFromSun('c4')}`,
  "Ptolemy's equant": `${MEAN} c4 ~ 0.09; E = M + asin(c4*sin(M)); ${seenFromSun('c4')}`,
  "Kepler's vicarious hypothesis": `${MEAN} c4 ~ 0.09; c5 ~ 0.09; E = M + asin(c5*sin(M)); ${seenFromSun('c4')}`,
  'An ellipse, with equal areas in equal times': `${MEAN} c4 ~ 0.09; E = M + c4*sin(E); ${degrees('c3 + E + asin(sin(E)*(c4 - (1 - sqrt(1 - c4^2))*cos(E))/(1 - c4*cos(E)))')}`,
};

/** Misses are in minutes of arc. */
export interface OrbitFit {
  name: string;
  formula: string;
  constants: number[];
  residuals: number[];
  largest: number;
  /** The root mean square of the misses, with each opposition left out in turn. */
  leftOut: number;
}

export function fitOrbitModels(): OrbitFit[] {
  const all = tableOf(OPPOSITIONS);
  const rows = [...OPPOSITIONS.days.keys()];
  return Object.entries(MODELS).map(([name, text]) => {
    const formula = parseFormula(text, ['days']);
    const fitOn = (some: number[]) => {
      const table = rowsOf(all, some);
      return fitFormula(formula, { table, target: table.columns.get('degrees')!, turn: 360 });
    };
    const { constants, residuals } = fitOn(rows);
    const leftOut = Float64Array.from(rows, (row) => {
      const [predicted] = evaluate(formula, rowsOf(all, [row]), fitOn(rows.toSpliced(row, 1)).constants);
      return 60 * nearestTurn(predicted! - OPPOSITIONS.degrees[row]!, 360);
    });
    const minutes = Array.from(residuals, (residual) => 60 * residual);
    return {
      name,
      formula: text,
      constants,
      residuals: minutes,
      largest: Math.max(...minutes.map(Math.abs)),
      leftOut: Math.sqrt(dot(leftOut, leftOut) / rows.length),
    };
  });
}
