import { Cholesky } from '../numeric/cholesky';
import { curvatureOf } from '../numeric/least-squares';
import { type Candidate, fitted, problemOf, QUICKLY, scoreOf } from './candidate';
import type { Sample } from './sample';
import {
  copyOf,
  type Factor,
  freeValuesIn,
  isConstant,
  isWhole,
  type Sum,
  sumsIn,
  type Term,
  termsIn,
  tidy,
} from './shape';

const MOST_MISSES = 3;
/** A cut that is forecast to cost more nats than this is not tried. */
const MOST_COST = 25;
const QUARTER_TURN = Math.PI / 2;

/** Fixes the free value at `index` to a plain number. */
interface Cut {
  index: number;
  to: number;
}

/** Removes terms and rounds exponents, the cheapest first, for as long as that shortens the whole description. */
export function pruned(start: Candidate, sample: Sample, price: number): Candidate {
  for (let best = start; ;) {
    const simpler = simplerThan(best, sample, price);
    if (!simpler) return best;
    best = simpler;
  }
}

function simplerThan(candidate: Candidate, sample: Sample, price: number): Candidate | undefined {
  const values = freeValuesIn(candidate.sum).map(({ value }) => value);
  const problem = problemOf(candidate.sum, sample);
  problem.residualsAt(values);
  const solver = new Cholesky(curvatureOf(problem.slopes()), values.length, 1e-11);
  const spreads = values.map((_, index) => solver.solve(values.map((__, other) => Number(other === index))));
  const forecasts = cutsOf(candidate.sum)
    .map((cut) => {
      const distance = values[cut.index]! - cut.to;
      const nats = (distance * distance) / spreads[cut.index]![cut.index]! / (2 * candidate.error);
      // A value that the others can stand in for has no cost but rounding's.
      const isSpare = Math.abs(distance) < 1e-7 || nats * candidate.error < 1e-8;
      return { cut, nats: (isSpare ? Math.min(nats, MOST_COST / 2) : nats) - (cut.to === 0 ? 2 : 0) };
    })
    .filter(({ nats }) => nats < MOST_COST * price)
    .sort((a, b) => a.nats - b.nats);

  for (const { cut } of forecasts.slice(0, MOST_MISSES)) {
    const tried = fitted(withCut(candidate.sum, cut, spreads[cut.index]!), sample, QUICKLY);
    if (scoreOf(tried, price) < scoreOf(candidate, price)) return tried;
  }
  return undefined;
}

function cutsOf(sum: Sum): Cut[] {
  const values = freeValuesIn(sum);
  const cuts: Cut[] = [];
  for (const terms of sumsIn(sum))
    for (const term of terms) {
      if (term.scale.isFree && terms.length > 1) cuts.push({ index: values.indexOf(term.scale), to: 0 });
      for (const power of [...term.powers, ...term.factors.map((factor) => factor.power)]) {
        if (!power.isFree) continue;
        const plain = [
          0,
          Math.round(power.value),
          Math.round(2 * power.value) / 2,
          Math.round(3 * power.value) / 3,
        ];
        for (const to of new Set(plain)) cuts.push({ index: values.indexOf(power), to: to + 0 });
      }
      for (const phase of term.factors.flatMap((factor) => phaseOf(factor) ?? []))
        if (phase.scale.isFree && Math.abs(phase.scale.value) > QUARTER_TURN / 2)
          cuts.push({
            index: values.indexOf(phase.scale),
            to: QUARTER_TURN * Math.round(phase.scale.value / QUARTER_TURN),
          });
    }
  return cuts;
}

const phaseOf = ({ kind, inner }: Factor) =>
  kind === 'sin' || kind === 'cos' ? inner.find(isConstant) : undefined;

/** The other values move as far as would make up for it, were the fit linear. */
function withCut(original: Sum, { index, to }: Cut, spread: number[]): Sum {
  const sum = copyOf(original);
  const values = freeValuesIn(sum);
  const pull = (to - values[index]!.value) / spread[index]!;
  for (const [other, each] of values.entries()) each.value += pull * spread[other]!;
  Object.assign(values[index]!, { value: to, isFree: false });
  for (const term of termsIn(sum)) for (const factor of term.factors) absorbPhase(term, factor);
  for (const terms of sumsIn(sum))
    terms.splice(0, Infinity, ...terms.filter(({ scale }) => scale.isFree || scale.value !== 0));
  tidy(sum);
  return sum;
}

/** A phase of whole quarter turns only swaps sine and cosine, and their signs. */
function absorbPhase(term: Term, factor: Factor): void {
  const phase = phaseOf(factor);
  if (!phase || phase.scale.isFree) return;
  const quarters = (Math.round(phase.scale.value / QUARTER_TURN) + Number(factor.kind === 'cos')) & 3;
  factor.kind = quarters & 1 ? 'cos' : 'sin';
  if (quarters >= 2 && isWhole(factor.power) && factor.power.value & 1) term.scale.value *= -1;
  phase.scale.value = 0;
}
