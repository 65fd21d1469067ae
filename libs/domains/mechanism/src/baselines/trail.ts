import type { Layout } from '../world/layout';
import type { Observation } from '../world/lifetime';
import {
  answer,
  type Configuration,
  doorsOf,
  firstScene,
  type Scene,
  sceneOf,
  type State,
  switchesOf,
  TOGGLE,
  withDoors,
} from '../world/physics';

export interface Footstep {
  /** Without its doors. */
  scene: Scene;
  valid: boolean;
  doorsRead: number;
}

/** An episode so far, as an agent can be sure of it: cells are exact, and only its own toggles move a switch. */
export class Trail {
  readonly steps: Footstep[] = [];

  constructor(readonly layout: Layout) {}

  get scene(): Scene {
    return this.steps.at(-1)?.scene ?? firstScene(this.layout);
  }

  add(action: number, { agent, a, b, doors, valid }: Observation): Footstep {
    const toggled = valid && action === TOGGLE ? 1 << this.layout.switches.indexOf(agent) : 0;
    const step = {
      scene: sceneOf(agent, a, b, switchesOf(this.scene) ^ toggled, 0),
      valid,
      doorsRead: doors,
    };
    this.steps.push(step);
    return step;
  }

  /** How things would stand now, if these were the rules. */
  stateUnder(configuration: Configuration): State {
    return this.steps.reduce(
      (state, step) => stateAfter(configuration, state, step),
      firstScene(this.layout),
    );
  }
}

export function stateAfter(configuration: Configuration, state: State, { scene, valid }: Footstep): State {
  return valid ? answer(configuration, state, withDoors(scene, doorsOf(state))) : state;
}
