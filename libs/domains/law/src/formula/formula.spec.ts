import { evaluate, tableOf } from './evaluate';
import { fitFormula, withConstants } from './fit';
import { parseFormula } from './parse';

const at = (text, row = { x: 2 }) =>
  evaluate(
    parseFormula(text, Object.keys(row)),
    tableOf(Object.fromEntries(Object.entries(row).map(([name, value]) => [name, [value]]))),
  )[0];

it.each([
  ['1 + 2*x^3/4 - 1', 4],
  ['-x^2', -4],
  ['2^-x', 0.25],
  ['x^3^2', 512],
  ['8/x/2', 2],
  ['(-x)**3 − 1.5e1', -23],
  ['sqrt(abs(-8*x)) + log(exp(x))', 6],
  ['asin(sin(0.3)) + cos(pi) + tanh(0)', -0.7],
  ['wrap(-10*x, 360)', 340],
  ['u = x + 1; v = u*u; v - u;', 6],
  ['E = x + 0.3*sin(E); E - 0.3*sin(E)', 2],
])('gives %s the value %d', (text, value) => expect(at(text)).toBeCloseTo(value, 12));

it.each(['log(-x)', '(-x)^0.5', 'asin(x)', 'u = x + 2*u; u'])('gives %s no value', (text) =>
  expect(at(text)).toBeNaN(),
);

it('takes any name between backticks, and a variable before a constant', () => {
  expect(at('`mass (kg)` * c1 + `a``b`', { 'mass (kg)': 2, c1: 3, 'a`b': 1 })).toBe(7);
});

it.each([
  ['2 x', 'character 3: an operator'],
  ['sin(x', '")" should come before the end'],
  ['y = 2*x', 'the result must stand alone'],
  ['x = 1; x', '"x" is taken'],
  ['k*x', '"k" is unknown'],
  ['constructor(x)', 'no function "constructor"'],
  ['process.exit()', '"." is no part'],
  ['', 'should come before the end'],
  [`${'('.repeat(1000)}x`, 'nests more than 40'],
  [`${'-'.repeat(1000)}x`, 'nests more than 40'],
  ['x'.repeat(5000), 'longer than 4000'],
  [`u = ${'sin(u) + '.repeat(40)}x; u`, 'more than 2000 parts'],
  [Array.from({ length: 25 }, (_, index) => `c${index}`).join('+'), 'more than 24 free constants'],
])('refuses formula %# with its cause', (text, cause) =>
  expect(() => parseFormula(text, ['x'])).toThrow(cause),
);

it('fits free constants, also inside an implicit equation, and writes them in', () => {
  const table = tableOf({ x: [0.5, 1, 1.5, 2, 2.5, 3] });
  const target = evaluate(parseFormula('u = x - 0.2*sin(u); 3*u^1.7', ['x']), table);
  const formula = parseFormula('c2 ~ 0.1; u = x + c2*sin(u); c1*u^c3', ['x']);

  const { constants } = fitFormula(formula, { table, target });

  expect(withConstants(formula, constants, 8)).toBe('u = x + (-0.2)*sin(u); 3*u^1.7');
});
