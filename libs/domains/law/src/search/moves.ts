import { problemOf } from './candidate';
import {
  copyOf,
  type Factor,
  type FactorKind,
  factorsIn,
  fixed,
  free,
  freeValuesIn,
  isConstant,
  type Sum,
  sumsIn,
  type Term,
  termsIn,
} from './shape';
import { bestWave } from './waves';
import type { Workshop } from './workshop';

/** Changes a sum in place. Most begin as a small change, so that the fit can grow whatever helps. */
type Move = (sum: Sum, shop: Workshop) => void;

const anyTerm = (sum: Sum, { random }: Workshop) => random.pick(random.uniform() < 0.5 ? sum : termsIn(sum));

function attach(term: Term, factor: Factor): void {
  term.factors.push(factor);
  term.scale.isFree = true;
}

const addTerm: Move = (sum, shop) => {
  const terms = shop.random.pick(sumsIn(sum));
  const [sibling] = copyOf([shop.random.pick(terms)]);
  const term = shop.looseProduct(shop.sign() * sibling!.scale.value * shop.between(0.02, 0.5));
  if (shop.chance(0.6)) {
    for (const [variable, power] of term.powers.entries()) power.value += sibling!.powers[variable]!.value;
    shop.loosen(term, false);
    if (shop.chance(0.5)) term.factors = sibling!.factors;
  }
  if (shop.chance(0.4)) shop.loosen(terms.find((each) => !isConstant(each)) ?? term, true);
  terms.push(term);
};

const addConstant: Move = (sum, shop) => {
  const terms = shop.random.pick(sumsIn(sum));
  if (!terms.some(isConstant)) terms.push(shop.constant(free(shop.sign() * shop.between(0.01, 1))));
};

/** Multiplies a term by a power of `1 + something`. */
const addGroup: Move = (sum, shop) => {
  const term = anyTerm(sum, shop);
  const part = shop.looseProduct(1);
  const sign = shop.sign();
  part.scale.value = sign > 0 ? shop.between(0.1, 2) : -shop.between(0.2, 0.95) / shop.largestOf([part]);
  const power = shop.random.pick([fixed(1), fixed(-1), fixed(-1), free(-1), free(-0.5), free(0.5), free(2)]);
  attach(term, { kind: 'group', inner: [shop.constant(fixed(1)), part], power });
  shop.loosen(term, shop.chance(0.7));
};

/** Multiplies a term, or a new one, by the difference of two variables, or of one and a number. */
const addDifference: Move = (sum, shop) => {
  const [first, second] = shop.random.shuffled([...sum[0]!.powers.keys()]);
  const left = shop.constant(fixed(1));
  const right = shop.constant(free(-shop.between(0.7, 1.4)));
  left.powers[first!] = fixed(1);
  if (second !== undefined && shop.chance(0.8)) right.powers[second] = fixed(1);
  const terms = shop.random.pick(sumsIn(sum));
  if (shop.chance(0.5)) terms.push(shop.constant(free(shop.sign() * shop.between(0.1, 2))));
  attach(terms.at(-1)!, { kind: 'group', inner: [left, right], power: fixed(shop.random.pick([1, 2, 2])) });
};

function functionOf(kind: FactorKind, shop: Workshop): Factor {
  const isWave = kind === 'sin' || kind === 'cos';
  const part = isWave ? shop.product(1, { isPlain: true }) : shop.looseProduct(1);
  const scales: Partial<Record<FactorKind, () => number>> = {
    exp: () => (shop.chance(0.7) ? -shop.between(0.05, 1) : shop.between(0.3, 3) / shop.largestOf([part])),
    log: () => shop.between(0.7, 20),
    tanh: () => shop.between(0.3, 2),
    asin: () => shop.between(0.5, 0.95) / shop.largestOf([part]),
  };
  part.scale.value =
    scales[kind]?.() ?? shop.naturalScaleOf(part) * shop.random.pick([1, 1, 0.5, shop.between(0.3, 3)]);
  const inner = kind === 'log' && shop.chance(0.3) ? [shop.constant(fixed(1)), part] : [part];
  return {
    kind,
    inner,
    power: fixed(kind === 'exp' ? 1 : shop.random.pick([1, 1, 1, 1, 2, isWave ? -2 : -1])),
  };
}

const addFunction: Move = (sum, shop) => {
  const term = anyTerm(sum, shop);
  attach(term, functionOf(shop.random.pick(['exp', 'exp', 'exp', 'log', 'tanh', 'asin'] as const), shop));
  shop.loosen(term, shop.chance(0.7));
};

/** Such as `1 / (exp(x) - 1)` and `1 - exp(-x)`. */
const addShiftedFunction: Move = (sum, shop) => {
  const term = anyTerm(sum, shop);
  const shifted = shop.constant(free(shop.random.pick([-1, -1, 1]) * shop.between(0.7, 1)));
  shifted.factors.push(functionOf('exp', shop));
  attach(term, { kind: 'group', inner: [shop.constant(fixed(1)), shifted], power: fixed(shop.sign()) });
  shop.loosen(term, true);
};

const addPlainWave: Move = (sum, shop) =>
  attach(anyTerm(sum, shop), functionOf(shop.random.pick(['sin', 'cos'] as const), shop));

/** Looks in the residuals for a wave that multiplies a term, or rides on it. */
const addFoundWave: Move = (sum, shop) => {
  const terms = shop.chance(0.6) ? sum : shop.random.pick(sumsIn(sum));
  const term = shop.random.pick(terms);
  const argument = [shop.product(1, { isPlain: true })];
  if (shop.chance(0.12)) {
    argument.push(shop.product(1, { isPlain: true }));
    argument[1]!.scale.value =
      (shop.sign() * shop.naturalScaleOf(argument[1]!)) / shop.naturalScaleOf(argument[0]!);
  }
  const angles = shop.valuesOf(argument);
  term.scale.isFree = true;
  const values = freeValuesIn(sum);
  const problem = problemOf(sum, shop.sample);
  const misses = problem.residualsAt(values.map(({ value }) => value));
  const carrier = problem.slopes()[values.indexOf(term.scale)]!;
  const form = shop.random.pick(['times', 'times', 'beside', 'riding', 'squared'] as const);
  const target = misses.map((miss, row) => (form === 'times' ? term.scale.value * carrier[row]! : 0) - miss);
  shop.sample.work += 60 * angles.length;
  const wave = bestWave(angles, carrier, target);
  if (!wave) return;

  // 1 + sin(a) is twice the square of the sine of a/2 + π/4.
  const turned = term.scale.value < 0 ? Math.PI : 0;
  const [rate, phase] =
    form === 'squared'
      ? [wave.frequency / 2, (wave.phase + turned) / 2 + Math.PI / 4]
      : [wave.frequency, wave.phase];
  for (const part of argument) part.scale.value *= rate;
  const sine: Factor = {
    kind: 'sin',
    inner: [...argument, shop.constant(free(phase))],
    power: fixed(form === 'squared' ? 2 : 1),
  };
  if (form === 'riding') {
    const ripple = { ...shop.constant(free(wave.amplitude / term.scale.value)), factors: [sine] };
    attach(term, {
      kind: 'group',
      inner: [shop.constant(fixed(1)), ripple],
      power: fixed(shop.random.pick([1, 1, 1, -1])),
    });
    if (term.factors.at(-1)!.power.value < 0) ripple.scale.value *= -1;
  } else {
    const carrying = form === 'beside' ? terms[terms.push(...copyOf([term])) - 1]! : term;
    carrying.scale.value = form === 'squared' ? 2 * term.scale.value : wave.amplitude;
    attach(carrying, sine);
    shop.loosen(carrying, true);
  }
  shop.loosen(term, shop.chance(0.7));
};

/** Puts a whole sum under a power or a function, in a form that changes little at first. */
const enclose: Move = (sum, shop) => {
  const terms = shop.random.pick(sumsIn(sum));
  const kind = shop.random.pick(['group', 'group', 'group', 'tanh', 'asin', 'log', 'exp'] as const);
  const shrink = kind === 'group' ? 1 : shop.between(0.4, 0.95) / shop.largestOf(terms);
  const inner = terms.splice(0);
  for (const { scale } of inner) Object.assign(scale, free(scale.value * shrink));
  if (kind === 'log') inner.push(shop.constant(fixed(1)));
  const power = kind === 'group' ? free(shop.random.pick([1, 1, 0.5, 2])) : fixed(1);
  const outer = { ...shop.constant(free(1 / shrink)), factors: [{ kind, inner, power }] };
  if (shop.chance(0.4)) shop.loosen(outer, true);
  terms.push(outer);
};

const loosen: Move = (sum, shop) => {
  const isForAll = shop.chance(0.5);
  for (const term of isForAll ? termsIn(sum) : [shop.random.pick(termsIn(sum))])
    if (term.scale.isFree && !(isForAll && isConstant(term)))
      shop.loosen(term, !isForAll || shop.chance(0.6));
  for (const { kind, power } of factorsIn(sum)) if (kind !== 'exp' && shop.chance(0.3)) power.isFree = true;
};

const changePower: Move = (sum, shop) => {
  const term = shop.random.pick(termsIn(sum));
  const variable = shop.random.below(shop.variables);
  const { value } = term.powers[variable]!;
  term.powers[variable] = fixed(shop.chance(0.5) ? shop.powerFor(variable) : Math.round(value) + shop.sign());
  term.scale.isFree = true;
  if (shop.chance(0.5)) shop.loosen(term, false);
};

const remove: Move = (sum, { random }) => {
  const lists = [
    ...sumsIn(sum).filter((terms) => terms.length > 1),
    ...termsIn(sum)
      .map(({ factors }) => factors)
      .filter((factors) => factors.length > 0),
  ];
  if (lists.length === 0) return;
  const list = random.pick<unknown[]>(lists);
  list.splice(random.below(list.length), 1);
};

/** Tries another function on an argument that has been found. */
const changeFunction: Move = (sum, shop) => {
  const holders = termsIn(sum).filter(({ factors }) => factors.length > 0);
  if (holders.length === 0) return;
  const term = shop.random.pick(holders);
  const factor = shop.random.pick(term.factors);
  const parts = factor.inner.filter((part) => !isConstant(part));
  for (const { scale } of parts) Object.assign(scale, free(shop.sign() * scale.value));
  const one = shop.constant(fixed(1));
  const shifted = {
    ...shop.constant(free(-1)),
    factors: [{ kind: 'exp' as const, inner: parts, power: fixed(1) }],
  };
  const forms: Factor[] = [
    ...(['exp', 'tanh', 'log'] as const).map((kind) => ({ kind, inner: parts, power: fixed(1) })),
    { kind: 'log', inner: [one, ...parts], power: fixed(1) },
    { kind: 'group', inner: [one, ...parts], power: free(shop.sign()) },
    { kind: 'group', inner: [one, shifted], power: fixed(shop.sign()) },
  ];
  Object.assign(factor, shop.random.pick(forms));
  shop.loosen(term, true);
};

/** Each is listed as often as it should be drawn. */
export const MOVES = {
  sums: [addTerm, addTerm, addTerm, addTerm, addConstant, loosen, loosen, changePower, remove, remove],
  groups: [addGroup, addGroup, addGroup, addDifference, enclose],
  functions: [
    addFunction,
    addFunction,
    addFunction,
    addShiftedFunction,
    changeFunction,
    changeFunction,
    enclose,
  ],
  waves: [addFoundWave, addFoundWave, addFoundWave, addFoundWave, addPlainWave],
} satisfies Record<string, Move[]>;
export type MoveFamily = keyof typeof MOVES;
