import { apply } from '../numeric/columns';
import { predict } from './forward';
import { multipliedThrough } from './multiply-through';
import { logUnitOf, type Sample } from './sample';
import { type Factor, isUsed, isWhole, type Sum, type Term, type Value } from './shape';

export interface Writing {
  /** Of each variable, as a formula has it. */
  spellings: readonly string[];
  sample: Sample;
  /** Writes a fitted number that is above 0. */
  number: (value: number) => string;
}

export const toDigits =
  (digits: number) =>
  (value: number): string =>
    String(Number(value.toPrecision(digits)));

/** The sum as a formula, in the data's own units. */
export const write = (sum: Sum, writing: Writing): string =>
  sumText(multipliedThrough(sum, writing.sample.units.isPositive), writing.sample.units.target, writing);

function sumText(sum: Sum, unit: number, writing: Writing): string {
  const terms = sum
    .map((term) => termText(term, unit, writing))
    .sort((a, b) => Number(a.isNegative) - Number(b.isNegative));
  return terms
    .map(({ text, isNegative }, index) =>
      index === 0 ? `${isNegative ? '-' : ''}${text}` : ` ${isNegative ? '-' : '+'} ${text}`,
    )
    .join('');
}

function termText(term: Term, unit: number, writing: Writing) {
  const { scale, powers, factors } = term;
  const { spellings, sample, number } = writing;
  const coefficient = scale.value * unit * apply('exp', -logUnitOf(term, sample.units));
  const bases = [
    ...powers.flatMap((power, variable) => (isUsed(power) ? { base: spellings[variable]!, power } : [])),
    ...factors.map((factor) => ({ base: baseText(factor, writing), power: factor.power })),
  ];
  const side = (sign: number) =>
    bases
      .filter(({ power }) => (power.value < 0 ? -1 : 1) === sign)
      .map(({ base, power }) => raised(base, power, number));
  const above = side(1);
  const below = side(-1);
  const size = number(Math.abs(coefficient));
  const top = [...(size === '1' && above.length > 0 ? [] : [size]), ...above].join('*');
  const bottom = below.length > 1 ? `(${below.join('*')})` : below[0];
  return { text: bottom === undefined ? top : `${top}/${bottom}`, isNegative: coefficient < 0 };
}

function baseText(factor: Factor, writing: Writing): string {
  const { kind, inner, power } = factor;
  const text = `${kind === 'group' ? '' : kind}(${sumText(inner, 1, writing)})`;
  if (isWhole(power)) return text;
  const alone = {
    scale: { value: 1, isFree: false },
    powers: [],
    factors: [{ ...factor, power: { value: 1, isFree: false } }],
  };
  if (predict([alone], writing.sample).every((value) => value >= 0)) return text;
  return kind === 'group' ? `abs${text}` : `abs(${text})`;
}

function raised(base: string, { value, isFree }: Value, number: Writing['number']): string {
  const size = Math.abs(value);
  if (isFree) return `${base}^${number(size)}`;
  if (size === 1) return base;
  if (size === 0.5) return base.startsWith('(') ? `sqrt${base}` : `sqrt(${base})`;
  if (Number.isInteger(size)) return `${base}^${size}`;
  const denominator = [2, 3].find((each) => Number.isInteger(each * size));
  return denominator ? `${base}^(${denominator * size}/${denominator})` : `${base}^${size}`;
}
