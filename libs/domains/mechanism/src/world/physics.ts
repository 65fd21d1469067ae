import { DIRECTIONS, type Layout, NOWHERE } from './layout';
import { ARMED_STEPS, type Load, type Rule, trueAtoms } from './rules';

/** An action is an index into these. */
export const ACTIONS = [...DIRECTIONS, ...DIRECTIONS.map((direction) => `push-${direction}`), 'toggle'];
export const TOGGLE = 8;

/**
 * All that can be seen, in one integer, so that a search can visit millions: six bits each for the cells of the
 * agent, A and B, two for the switches and two for the doors.
 */
export type Scene = number;
export const INVALID = -1;

export const agentOf = (scene: Scene): number => scene & 63;
export const objectOf = (scene: Scene, object: number): number => (scene >> (6 + 6 * object)) & 63;
export const switchesOf = (scene: Scene): number => (scene >> 18) & 3;
export const doorsOf = (scene: Scene): number => (scene >> 20) & 3;
export const withDoors = (scene: Scene, doors: number): Scene => (scene & 0xfffff) | (doors << 20);

export const sceneOf = (agent: number, a: number, b: number, switches: number, doors: number): Scene =>
  agent | (a << 6) | (b << 12) | (switches << 18) | (doors << 20);

export const firstScene = ({ start, objects }: Layout): Scene => sceneOf(start, objects[0], objects[1], 0, 0);

/** Which object is on a cell. */
export const loadOn = (scene: Scene, cell: number): Load =>
  objectOf(scene, 0) === cell ? 1 : objectOf(scene, 1) === cell ? 2 : 0;

export const atomsOf = ({ plates }: Layout, scene: Scene): number =>
  trueAtoms(switchesOf(scene), loadOn(scene, plates[0]), loadOn(scene, plates[1]));

function isFree({ doors }: Layout, scene: Scene, cell: number): boolean {
  if (cell === NOWHERE || loadOn(scene, cell) !== 0) return false;
  return cell === doors[0] ? (doorsOf(scene) & 1) !== 0 : cell !== doors[1] || (doorsOf(scene) & 2) !== 0;
}

/** The scene after an action and before the doors answer, or INVALID. It needs no rule, so any agent may use it. */
export function move(layout: Layout, scene: Scene, action: number): Scene {
  const here = agentOf(scene);
  if (action === TOGGLE)
    return here === layout.switches[0]
      ? scene ^ (1 << 18)
      : here === layout.switches[1]
        ? scene ^ (2 << 18)
        : INVALID;
  const ahead = layout.neighbours[4 * here + (action & 3)]!;
  if (action < 4) return isFree(layout, scene, ahead) ? scene - here + ahead : INVALID;
  const load = loadOn(scene, ahead);
  if (load === 0) return INVALID;
  const beyond = layout.neighbours[4 * ahead + (action & 3)]!;
  return isFree(layout, scene, beyond) ? scene - here + ahead + ((beyond - ahead) << (6 * load)) : INVALID;
}

/** The hidden wiring. */
export interface Configuration {
  layout: Layout;
  rules: readonly [Rule, Rule];
}

/** A scene, with five more bits for each door's hidden count. It fills 32 bits, so it may be negative. */
export type State = number;

export const sceneIn = (state: State): Scene => state & 0x3fffff;

/** The state once the doors have answered a valid action that led from `state` to `moved`. */
export function answer({ layout, rules }: Configuration, state: State, moved: Scene): State {
  const atoms = atomsOf(layout, moved);
  let next = withDoors(moved, 0);
  for (let door = 0; door < 2; door++) {
    const rule = rules[door]!;
    const wasOpen = ((doorsOf(moved) >> door) & 1) === 1;
    let count = (state >>> (22 + 5 * door)) & 31;
    let isOpen: boolean;
    if (rule.kind === 'level') {
      const cell = layout.doors[door]!;
      count = holds(rule.anyOf, atoms) ? Math.min(count + 1, rule.steps) : 0;
      isOpen =
        count === rule.steps ||
        (wasOpen && (count > 0 || agentOf(moved) === cell || loadOn(moved, cell) !== 0));
    } else {
      const isSecond = (atoms & rule.second) === rule.second;
      const isFirst = (atoms & rule.first) === rule.first;
      isOpen = wasOpen || (count > 0 && isSecond);
      count = isOpen ? 0 : count > 0 ? count - 1 : isFirst && !isSecond ? ARMED_STEPS : 0;
    }
    next |= (Number(isOpen) << (20 + door)) | (count << (22 + 5 * door));
  }
  return next;
}

export function holds(anyOf: readonly number[], atoms: number): boolean {
  for (const term of anyOf) if ((atoms & term) === term) return true;
  return false;
}
