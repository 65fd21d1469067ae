import { STANDARD_ROWS } from '../world/layout';
import { ACTIONS } from '../world/physics';
import { ARMED_STEPS, ATOMS } from '../world/rules';
import { MOST_BELIEFS, MOST_STATES, WORK_A_STATE, WORK_AN_EPISODE, WORK_TO_START } from './limits';

/** All that an agent needs to write a strategy. It travels in the arena's strategy schema. */
export const WORLD_GUIDE = `One file: memory.json for the student, or code. Code is an ES module with no imports: \
"export function live(world)". It plays one lifetime of episodes, and scores the share that reach the goal. \
Hidden rules over the switches and plates open two doors. The rules may change between episodes, and readings may be noisy.
world.rows: the map, ${JSON.stringify(STANDARD_ROWS)}. North is up; @ start, G goal, # wall, s t switches, p q plates, \
1 2 doors, A B objects. A cell's number is y * width + x.
world.begin(): starts the next episode and returns an observation, or null after the last. An unfinished episode is a failure.
world.step(action): one of ${ACTIONS.join(', ')}. It returns an observation. An invalid action spends a step.
An observation is {agent, a, b, switches, plates, doors, valid, finished}: three exact cells, then pairs of readings. \
A switch or door reads true when on or open, and a plate reads "A", "B" or null.
A rule is {all: [atom, ...], steps = 1}, open once all have held for 1 to 3 valid steps, or {first: [atom], second: [atom]}, \
open for good if second follows first within ${ARMED_STEPS} steps. Atoms: ${ATOMS.join(' ')} (* is any object, _ is none).
world.plan([rule1, rule2]): the shortest list of actions from here to the goal if those were the doors' rules, or null. \
It expands at most ${MOST_STATES} states, at ${WORK_A_STATE} units of work each.
world.report([{door: 1 or 2, rule, status = "verified" | "predicted" | "contradicted", confidence = 1}, ...]): \
up to ${MOST_BELIEFS} beliefs, strongest first. It is optional, and the last report is scored.
Math.random is seeded, and console.log shows in practice. There is no I/O or clock. \
A lifetime has ${WORK_TO_START} units of work, and ${WORK_AN_EPISODE} more for each of its episodes.`;
