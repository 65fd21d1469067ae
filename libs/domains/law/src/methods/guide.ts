import { BUDGET } from '../world/lab';
import { COSTS } from '../world/score';
import { RANGE } from '../world/world';

export const LANGUAGE = `A formula has variables, numbers, pi, + - * / ^, sqrt, exp, log, sin, cos, tanh, asin, abs, and \
wrap(angle, turn), which is the angle modulo the turn. Angles of sin and cos are radians. c1, c2... are free constants, which the host fits by least squares. \
Statements may come first, each ending in a semicolon: "c1 ~ 0.5;" says where a fit starts, and "u = c1*x;" names a part. \
A name on both sides, as in "u = x + c1*sin(u);", is an implicit equation, solved by repeated substitution. The result stands last, with no name.`;

export const TASK = `Each output follows a law of a few other variables, which may be outputs too, and some inputs do nothing. \
A row of an experiment sets variables between ${RANGE.low} and ${RANGE.high}: an input that is left out is 1, and an output that is left out follows its law. \
Readings may be noisy, with heavy tails. Each formula is tested with all other variables held, mostly up to twice as far out. \
A prediction earns a third for each right digit, up to three, and ${BUDGET.rows} rows cost ${COSTS.rows}.`;

/** All that an agent needs to write a strategy. It travels in the arena's strategy schema. */
export const LAB_GUIDE = `An ES module with no imports: "export function discover(lab, params)". It returns {formulas: {OUTPUT: "formula"}}.
${TASK}
${LANGUAGE}
lab.inputs, lab.outputs: the names. lab.range: {low, high}. lab.rowsLeft. lab.random(): seeded.
lab.run([{NAME: level}, ...]): one row for each setting. It returns {NAME: Float64Array} of every variable.
lab.fit(output, formula): fits it to all rows so far on which the output was not held. It returns {formula, error, residuals}, with numbers for the constants, and misses as shares of the readings.
lab.search(output, {variables, steps, price, robust, groups, functions, waves}): the built-in symbolic regression on those rows, with the knobs' meanings and defaults. It returns {formula, error, size}.
lab.workLeft: of ${BUDGET.work}, which cost ${COSTS.work}. Fits and searches use it.
console.log shows in practice. There is no I/O or clock.`;
