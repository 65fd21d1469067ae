import { type Column, FUNCTIONS, wholePower } from '../numeric/columns';
import type { Sample } from './sample';
import { type Factor, isUsed, isWhole, type Sum, type Term } from './shape';

/** A sum's values on each row, with all that went into them, from which its slopes follow. */
export interface SumValues {
  total: Column;
  terms: TermValues[];
}

export interface TermValues {
  term: Term;
  /** The product of its variables' powers. */
  product: Column;
  /** That, times its factors. */
  unscaled: Column;
  factors: FactorValues[];
}

export interface FactorValues {
  factor: Factor;
  inner: SumValues;
  base: Column;
  /** Of the base's size, unless the power is whole. */
  logs?: Column;
  raised: Column;
}

export function forward(sum: Sum, sample: Sample): SumValues {
  const total = sample.take().fill(0);
  const terms = sum.map((term) => {
    const values = termValues(term, sample);
    addScaled(total, values.unscaled, term.scale.value);
    return values;
  });
  return { total, terms };
}

/** In a column of its own. */
export function predict(sum: Sum, sample: Sample): Column {
  sample.clear();
  return forward(sum, sample).total.slice();
}

function termValues(term: Term, sample: Sample): TermValues {
  const product = productOf(term, sample);
  const factors = term.factors.map((factor) => factorValues(factor, sample));
  let unscaled = product;
  for (const { raised } of factors) unscaled = multiplied(unscaled, raised, sample.take());
  return { term, product, unscaled, factors };
}

function productOf({ powers }: Term, sample: Sample): Column {
  const product = sample.take().fill(0);
  let hasLogs = false;
  for (let variable = 0; variable < powers.length; variable++) {
    if (isWhole(powers[variable]!)) continue;
    addScaled(product, sample.logs[variable]!, powers[variable]!.value);
    hasLogs = true;
  }
  if (hasLogs) FUNCTIONS.exp(product);
  else product.fill(1);
  for (let variable = 0; variable < powers.length; variable++) {
    const power = powers[variable]!;
    if (isWhole(power) && isUsed(power)) multiplyByPower(product, sample.inputs[variable]!, power.value);
  }
  return product;
}

function factorValues(factor: Factor, sample: Sample): FactorValues {
  const { kind, power } = factor;
  const inner = forward(factor.inner, sample);
  let base = inner.total;
  if (kind !== 'group') {
    (base = sample.take()).set(inner.total);
    FUNCTIONS[kind](base);
  }
  const raised = sample.take();
  if (isWhole(power)) {
    multiplyByPower(raised.fill(1), base, power.value);
    return { factor, inner, base, raised };
  }
  const logs = sample.take();
  for (let row = 0; row < logs.length; row++) logs[row] = Math.abs(base[row]!) + Number.MIN_VALUE;
  FUNCTIONS.log(logs);
  addScaled(raised.fill(0), logs, power.value);
  FUNCTIONS.exp(raised);
  return { factor, inner, base, logs, raised };
}

function addScaled(sums: Column, values: Column, scale: number): void {
  for (let row = 0; row < sums.length; row++) sums[row]! += scale * values[row]!;
}

export function multiplied(lefts: Column, rights: Column, into: Column): Column {
  for (let row = 0; row < into.length; row++) into[row] = lefts[row]! * rights[row]!;
  return into;
}

export function multiplyByPower(products: Column, bases: Column, exponent: number): void {
  if (exponent === 1) multiplied(products, bases, products);
  else for (let row = 0; row < products.length; row++) products[row]! *= wholePower(bases[row]!, exponent);
}
