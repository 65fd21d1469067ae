import { type Column, FUNCTIONS } from '../numeric/columns';
import { type FactorValues, multiplied, multiplyByPower, type SumValues, type TermValues } from './forward';
import type { Sample } from './sample';
import type { FactorKind } from './shape';

/** Each multiplies `slopes` by its function's own, given the function's input and output. */
const CHAIN: Record<FactorKind, (slopes: Column, input: Column, output: Column, sample: Sample) => void> = {
  group() {},
  exp: (slopes, _, output) => void multiplied(slopes, output, slopes),
  log: (slopes, input) => multiplyByPower(slopes, input, -1),
  sin: (slopes, input, _, sample) => void multiplied(slopes, applied('cos', input, sample), slopes),
  cos(slopes, input, _, sample) {
    const sines = applied('sin', input, sample);
    for (let row = 0; row < slopes.length; row++) slopes[row]! *= -sines[row]!;
  },
  tanh(slopes, _, output) {
    for (let row = 0; row < slopes.length; row++) slopes[row]! *= 1 - output[row]! * output[row]!;
  },
  asin(slopes, input) {
    for (let row = 0; row < slopes.length; row++) slopes[row]! /= Math.sqrt(1 - input[row]! * input[row]!);
  },
};

function applied(name: 'sin' | 'cos', input: Column, sample: Sample): Column {
  const column = sample.take();
  column.set(input);
  FUNCTIONS[name](column);
  return column;
}

/** The slope by each free value, in the order of `freeValuesIn`. `above` is the slope by the sum itself. */
export function backward(
  { terms }: SumValues,
  above: Column,
  sample: Sample,
  slopes: Column[] = [],
): Column[] {
  for (const values of terms) termSlopes(values, above, sample, slopes);
  return slopes;
}

function termSlopes(
  { term, product, unscaled, factors }: TermValues,
  above: Column,
  sample: Sample,
  slopes: Column[],
): void {
  const { scale, powers } = term;
  const byScale = multiplied(above, unscaled, sample.take());
  if (scale.isFree) slopes.push(byScale);
  const timesTerm = (logs: Column) => scaledProduct(byScale, logs, scale.value, sample.take());
  for (let variable = 0; variable < powers.length; variable++)
    if (powers[variable]!.isFree) slopes.push(timesTerm(sample.logs[variable]!));
  for (const { factor, logs } of factors) if (factor.power.isFree) slopes.push(timesTerm(logs!));

  for (const own of factors) {
    const byInner = scaledProduct(above, product, scale.value * own.factor.power.value, sample.take());
    for (const other of factors) if (other !== own) multiplied(byInner, other.raised, byInner);
    lowerPower(byInner, own);
    CHAIN[own.factor.kind](byInner, own.inner.total, own.base, sample);
    backward(own.inner, byInner, sample, slopes);
  }
}

function lowerPower(slopes: Column, { factor: { power }, base, logs, raised }: FactorValues): void {
  if (logs)
    for (let row = 0; row < slopes.length; row++) slopes[row]! *= raised[row]! / (base[row]! || Infinity);
  else if (power.value !== 1) multiplyByPower(slopes, base, power.value - 1);
}

function scaledProduct(lefts: Column, rights: Column, scale: number, into: Column): Column {
  for (let row = 0; row < into.length; row++) into[row] = scale * lefts[row]! * rights[row]!;
  return into;
}
