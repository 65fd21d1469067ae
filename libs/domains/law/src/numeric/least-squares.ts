import { Cholesky } from './cholesky';
import { type Column, dot } from './columns';

export interface Problem {
  /** Predicted less observed. */
  residualsAt(values: number[]): Column;
  /** Of the residuals by each value, at the values that were last tried. */
  slopes(): Column[];
}

export interface Patience {
  steps: number;
  /** It stops after two steps in a row that each lower the loss by less than this share. */
  tolerance: number;
}

export interface Minimum {
  values: number[];
  /** The sum of squares, or Infinity where the start has none. */
  loss: number;
}

const TRIES_A_STEP = 5;
const NOTHING_LEFT = 1e-27;

/** Levenberg and Marquardt's method. */
export function minimise(problem: Problem, start: number[], { steps, tolerance }: Patience): Minimum {
  let values = start;
  let residuals = problem.residualsAt(values);
  let loss = dot(residuals, residuals);
  if (!Number.isFinite(loss)) return { values, loss: Infinity };
  let damping = 1e-3;
  let slowSteps = 0;

  for (let step = 0; step < steps && slowSteps < 2 && loss > NOTHING_LEFT && values.length > 0; step++) {
    const slopes = problem.slopes();
    const curvature = curvatureOf(slopes);
    const gradient = slopes.map((slope) => dot(slope, residuals));
    const before = loss;
    for (let tries = 0; tries < TRIES_A_STEP && loss === before; tries++) {
      const move = new Cholesky(curvature, values.length, damping).solve(gradient);
      const tried = values.map((value, index) => value - move[index]!);
      residuals = problem.residualsAt(tried);
      const triedLoss = dot(residuals, residuals);
      if (triedLoss < loss) [values, loss, damping] = [tried, triedLoss, Math.max(damping / 8, 1e-15)];
      else damping *= 4 << tries;
    }
    if (loss === before) break;
    slowSteps = before - loss < tolerance * before ? slowSteps + 1 : 0;
  }
  return { values, loss };
}

/** Its lower triangle. */
export function curvatureOf(slopes: Column[]): Float64Array {
  const size = slopes.length;
  const matrix = new Float64Array(size * size);
  for (let row = 0; row < size; row++)
    for (let column = 0; column <= row; column++)
      matrix[row * size + column] = dot(slopes[row]!, slopes[column]!);
  return matrix;
}

/** The weights of the columns whose sum comes nearest to the target. */
export function linearFit(columns: Column[], target: Column): number[] {
  return new Cholesky(curvatureOf(columns), columns.length, 1e-12).solve(
    columns.map((column) => dot(column, target)),
  );
}
