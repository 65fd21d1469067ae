import { STATISTICS_GUIDE } from '@heldout/code-strategy';
import { LIMITS } from '@heldout/contracts';
import { ROWS_A_POINT, ROWS_TO_SET_UP } from '../metrics';
import { LARGEST_LEVEL } from '../sampler';

/** All that an agent needs to write a strategy. It travels in the arena's strategy schema. */
export const LAB_GUIDE = `An ES module with no imports: "export function discover(lab, params)". It returns {effects: [{cause, effect, size}]}, \
where size is the change in the effect's mean for each unit of the cause, by any path, as the cause goes from -1 to +1. \
A pair that is left out has no effect. Every variable is in standard units, and neither names nor order say anything.
lab.variables: the names.
lab.rowsLeft: of ${ROWS_A_POINT}. An observation or an arm costs its rows and ${ROWS_TO_SET_UP} more.
lab.observe(rows): {NAME: Float64Array}, under hidden conditions that an experiment holds still.
lab.intervene({variable, prediction, rows = 200, low = -1, high = 1, highFirst = false}): holds the variable low for \
one batch of rows, then high for another. prediction is {NAME: "up" | "down" | "none"}; only those named are measured, \
and naming more costs nothing. It returns {effects, standardErrors, low, high}, each keyed by name; low and high hold \
Float64Arrays. Levels lie within ${LARGEST_LEVEL} of 0, and rows are at most ${LIMITS.rowsAStep}.
lab.random(), lab.normals(count): seeded.
lab.stats: ${STATISTICS_GUIDE}
In some worlds readings have heavy tails, or a whole batch is off by a constant, or instruments drift as rows are drawn.
The score is 1 - (the sum of |claimed - true|) / (the sum of |true|) over all ordered pairs, less 1 for each ${ROWS_A_POINT} rows.
console.log shows in practice. There is no I/O or clock, and work and memory are limited: use lab.stats, not loops over rows.`;
