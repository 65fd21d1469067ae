import type { Agent, Belief } from '../agent';
import { type Layout, STANDARD_LAYOUT } from '../world/layout';
import type { Observation } from '../world/lifetime';
import { ACTIONS, INVALID, move, type Scene, sceneOf } from '../world/physics';

const EVERY_ACTION = ACTIONS.map((_, action) => action);

export const sceneSeen = ({ agent, a, b, switches, doors }: Observation): Scene =>
  sceneOf(agent, a, b, switches, doors);

/** Every action where none is valid, since a step must be spent. */
export function validActions(layout: Layout, scene: Scene): number[] {
  const valid = EVERY_ACTION.filter((action) => move(layout, scene, action) !== INVALID);
  return valid.length > 0 ? valid : EVERY_ACTION;
}

/** An agent that takes its readings as they come, holds no belief about the doors, and never plans. */
export abstract class ModelFreeAgent implements Agent {
  readonly plannerWork = 0;
  protected layout = STANDARD_LAYOUT;
  protected scene: Scene = 0;

  begin(layout: Layout, first: Observation): void {
    this.layout = layout;
    this.scene = sceneSeen(first);
  }

  abstract act(): number;

  see(observation: Observation): void {
    this.scene = sceneSeen(observation);
  }

  beliefs(): Belief[] {
    return [];
  }

  protected get choices(): number[] {
    return validActions(this.layout, this.scene);
  }
}
