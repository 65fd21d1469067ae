import { apply, type Column } from '../numeric/columns';
import { linearFit } from '../numeric/least-squares';
import { logsOf } from './sample';
import { fixed, free, type Sum, type Term } from './shape';
import type { Workshop } from './workshop';

/** Of its own size. Within exp, a variable that varies by less would need a coefficient that no number can hold. */
const LEAST_SPAN = 0.1;

/** A constant, a product of powers, a straight line and perhaps an exponential. Two are lines in the target's logarithm. */
export function startsFor(shop: Workshop, withExponential: boolean): Sum[] {
  const { inputs, logs, target, units } = shop.sample;
  const sign = target.reduce((sum, y) => sum + Math.sign(y), 0) < 0 ? -1 : 1;
  const logsOfTarget = logsOf(target.map((y) => Math.abs(y) + 1e-12));
  const lineInLogs = (columns: Column[]) => {
    const [level, ...slopes] = linearFit([target.map(() => 1), ...columns], logsOfTarget);
    return { term: shop.constant(free(sign * apply('exp', level!))), slopes };
  };
  const linear = (variable: number, slope = 0): Term => {
    const term = shop.constant(free(slope));
    term.powers[variable] = fixed(1);
    return term;
  };

  const variables = [...inputs.keys()];
  const positive = variables.filter((variable) => units.isPositive[variable]);
  const product = lineInLogs(positive.map((variable) => logs[variable]!));
  for (const [order, variable] of positive.entries())
    product.term.powers[variable] = free(product.slopes[order]!);
  const starts = [
    [shop.constant(free(sign))],
    [product.term],
    [shop.constant(free(0)), ...variables.map((variable) => linear(variable))],
  ];

  const wide = variables.filter(
    (variable) => Math.max(...inputs[variable]!) - Math.min(...inputs[variable]!) >= LEAST_SPAN,
  );
  if (!withExponential || wide.length === 0) return starts;
  const { term, slopes } = lineInLogs(wide.map((variable) => inputs[variable]!));
  term.factors.push({
    kind: 'exp',
    inner: wide.map((variable, order) => linear(variable, slopes[order])),
    power: fixed(1),
  });
  return [...starts, [term]];
}
