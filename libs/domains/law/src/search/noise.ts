import { mean, median } from '@heldout/scoring';
import { apply, type Column, dot } from '../numeric/columns';
import { predict } from './forward';
import { logsOf, type Sample } from './sample';
import type { Sum } from './shape';

/** In units of a typical target: from noise that is a share of each value, to noise of one size for all. */
const FLOORS = [0.003, 0.03, 0.3, 1, 3, 30, 1e6];
const WILD_DEVIATIONS = 6;
const MOST_WILD_SHARE = 0.1;
/** A wild row's miss counts as this share of a usual one. */
const WILD_WEIGHT = 0.3;

/** For noise whose size follows a value's own, down to `floor`. */
export const weightsFor = (values: Column, floor: number): Column =>
  values.map((y) => 1 / Math.sqrt(y * y + floor * floor));

/**
 * Gives the sample the weights that suit a formula's misses. If it `isRobust`, a few rows that lie far beyond all the others get next to none,
 * and have no say in how the noise varies. It returns those.
 */
export function weighBy(sum: Sum, sample: Sample, isRobust: boolean): number[] {
  const { target } = sample;
  // A formula may have no value on a row that it has not met.
  const predicted = predict(sum, sample).map((value, row) => (Number.isFinite(value) ? value : target[row]!));
  const wildUnder = (weights: Column) => (isRobust ? wildRows(weights, predicted, target) : []);
  const mended = target.slice();
  for (const row of wildUnder(weightsFor(predicted, 1))) mended[row] = predicted[row]!;
  const weights = likeliestWeights(predicted, mended);
  const wild = wildUnder(weights);
  const usual = usualOf(missesOf(weights, predicted, target));
  for (const row of wild) weights[row] = (WILD_WEIGHT * usual) / Math.abs(predicted[row]! - target[row]!);
  sample.weigh(weights);
  return wild;
}

function likeliestWeights(predicted: Column, target: Column): Column {
  const unlikeliness = (weights: Column) => {
    const misses = weights.map((weight, row) => weight * (predicted[row]! - target[row]!));
    return apply('log', dot(misses, misses) + 1e-300) / 2 - mean(logsOf(weights));
  };
  return FLOORS.map((floor) => weightsFor(predicted, floor))
    .map((weights) => ({ weights, cost: unlikeliness(weights) }))
    .reduce((best, each) => (each.cost < best.cost ? each : best)).weights;
}

const missesOf = (weights: Column, predicted: Column, target: Column) =>
  weights.map((weight, row) => Math.abs(weight * (predicted[row]! - target[row]!)));

/** The standard deviation of the misses, if they were normal but for a few. */
const usualOf = (misses: Column) => 1.4826 * median(misses);

function wildRows(weights: Column, predicted: Column, target: Column): number[] {
  const misses = missesOf(weights, predicted, target);
  const ofMost = misses.toSorted()[Math.ceil((1 - MOST_WILD_SHARE) * (misses.length - 1))]!;
  const limit = Math.max(WILD_DEVIATIONS * usualOf(misses), ofMost, 1e-9);
  return [...misses.keys()].filter((row) => misses[row]! > limit);
}
