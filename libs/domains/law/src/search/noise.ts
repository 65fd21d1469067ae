import { mean, median } from '@heldout/scoring';
import { apply, type Column, dot } from '../numeric/columns';
import { logsOf } from './sample';

/** In units of a typical target: from noise that is a share of each value, to noise of one size for all. */
const FLOORS = [0.003, 0.03, 0.3, 1, 3, 30, 1e6];
const WILD_DEVIATIONS = 6;
const MOST_WILD_SHARE = 0.1;

/** For noise whose size follows a value's own, down to `floor`. */
export const weightsFor = (values: Column, floor: number): Column =>
  values.map((y) => 1 / Math.sqrt(y * y + floor * floor));

/** The weights under which these misses are likeliest. */
export function likeliestWeights(predicted: Column, target: Column): Column {
  const unlikeliness = (weights: Column) => {
    const misses = weights.map((weight, row) => weight * (predicted[row]! - target[row]!));
    return apply('log', dot(misses, misses) + 1e-300) / 2 - mean(logsOf(weights));
  };
  return FLOORS.map((floor) => weightsFor(predicted, floor))
    .map((weights) => ({ weights, cost: unlikeliness(weights) }))
    .reduce((best, each) => (each.cost < best.cost ? each : best)).weights;
}

/** A few rows that lie far beyond all the others count for no more than an ordinary one. */
export function withWildRowsTamed(weights: Column, predicted: Column, target: Column): Column {
  const sizes = weights.map((weight, row) => Math.abs(weight * (predicted[row]! - target[row]!)));
  const usual = 1.4826 * median(sizes);
  const wild = Math.max(
    WILD_DEVIATIONS * usual,
    sizes.toSorted()[Math.floor((1 - MOST_WILD_SHARE) * (sizes.length - 1))]!,
    1e-9,
  );
  return weights.map((weight, row) => (sizes[row]! > wild ? (weight * usual) / sizes[row]! : weight));
}
