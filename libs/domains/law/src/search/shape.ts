/**
 * What the search works on: a sum of terms, each a product of powers of the variables and of functions of further sums.
 * Exponents are numbers to fit, so one fit tries every product of powers at once.
 */
export type Sum = Term[];

export interface Term {
  scale: Value;
  /** One for each variable. */
  powers: Value[];
  factors: Factor[];
}

export const FACTOR_KINDS = ['group', 'exp', 'log', 'sin', 'cos', 'tanh', 'asin'] as const;
export type FactorKind = (typeof FACTOR_KINDS)[number];

/** Under a power that is free or not whole, its base counts without its sign. */
export interface Factor {
  kind: FactorKind;
  inner: Sum;
  power: Value;
}

export interface Value {
  value: number;
  isFree: boolean;
}

export const free = (value: number): Value => ({ value, isFree: true });
export const fixed = (value: number): Value => ({ value, isFree: false });
export const isUsed = ({ value, isFree }: Value): boolean => isFree || value !== 0;
export const isWhole = ({ value, isFree }: Value): boolean => !isFree && Number.isInteger(value);

export const constantTerm = (scale: Value, variables: number): Term => ({
  scale,
  powers: Array.from({ length: variables }, () => fixed(0)),
  factors: [],
});

export const isConstant = ({ powers, factors }: Term): boolean =>
  factors.length === 0 && !powers.some(isUsed);

const copyOfValue = ({ value, isFree }: Value) => ({ value, isFree });

export const copyOf = (sum: Sum): Sum =>
  sum.map(({ scale, powers, factors }) => ({
    scale: copyOfValue(scale),
    powers: powers.map(copyOfValue),
    factors: factors.map(({ kind, inner, power }) => ({
      kind,
      inner: copyOf(inner),
      power: copyOfValue(power),
    })),
  }));

export function termsIn(sum: Sum, found: Term[] = []): Term[] {
  for (const term of sum) {
    found.push(term);
    for (const { inner } of term.factors) termsIn(inner, found);
  }
  return found;
}

export const factorsIn = (sum: Sum): Factor[] => termsIn(sum).flatMap(({ factors }) => factors);
export const sumsIn = (sum: Sum): Sum[] => [sum, ...factorsIn(sum).map(({ inner }) => inner)];

export function freeValuesIn(sum: Sum): Value[] {
  const values: Value[] = [];
  for (const { scale, powers, factors } of termsIn(sum)) {
    if (scale.isFree) values.push(scale);
    for (const power of powers) if (power.isFree) values.push(power);
    for (const { power } of factors) if (power.isFree) values.push(power);
  }
  return values;
}

/** One for each term, variable, function and fitted exponent. */
export function sizeOf(sum: Sum): number {
  let size = 0;
  for (const { powers, factors } of termsIn(sum)) {
    size += 1;
    for (const power of powers) size += Number(isUsed(power)) + Number(power.isFree);
    for (const { power } of factors) size += 1 + Number(power.isFree);
  }
  return size;
}

/** The same for sums that differ only in their numbers and their variables. */
export const outlineOf = (sum: Sum): string =>
  sum
    .map((term) =>
      isConstant(term)
        ? 'c'
        : `t${term.factors
            .map(({ kind, inner }) => `${kind}(${outlineOf(inner)})`)
            .sort()
            .join('')}`,
    )
    .sort()
    .join('+');

/** Drops factors that hold no variable, and opens groups of one term. A fit mends the scales afterwards. */
export function tidy(sum: Sum): void {
  for (const term of sum) {
    for (const { inner } of term.factors) tidy(inner);
    term.factors = term.factors
      .filter(({ inner, power }) => isUsed(power) && !inner.every(isConstant))
      .flatMap((factor) =>
        factor.kind === 'group' && factor.inner.length === 1 ? opened(factor, term) : factor,
      );
  }
}

function opened({ inner: [only], power }: Factor, term: Term): Factor[] {
  const raised = (own: Value, before: Value): Value =>
    isUsed(own)
      ? { value: before.value + own.value * power.value, isFree: before.isFree || own.isFree || power.isFree }
      : before;
  term.powers = term.powers.map((before, variable) => raised(only!.powers[variable]!, before));
  term.scale.isFree = true;
  if (isWhole(power) && power.value === 1) term.scale.value *= only!.scale.value;
  return only!.factors.map((factor) => ({ ...factor, power: raised(factor.power, fixed(0)) }));
}
