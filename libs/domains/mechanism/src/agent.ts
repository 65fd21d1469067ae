import type { Layout } from './world/layout';
import type { Lifetime, Observation } from './world/lifetime';
import type { Rule } from './world/rules';

/** What an agent holds about one door. */
export interface Belief {
  door: 0 | 1;
  rule: Rule;
  status: 'verified' | 'predicted' | 'contradicted';
  confidence: number;
}

/** It is told the map and its observations, and nothing of the wiring, the condition or the steps that it has. */
export interface Agent {
  begin(layout: Layout, first: Observation): void;
  /** An index into ACTIONS. */
  act(): number;
  /** What its last action led to. */
  see(observation: Observation): void;
  /** The strongest first. Asking changes nothing. */
  beliefs(): Belief[];
  /** States expanded by its planner so far. */
  readonly plannerWork: number;
}

/** `afterSeeing` is called once the agent has taken in each observation. */
export function live(agent: Agent, lifetime: Lifetime, afterSeeing?: () => void): void {
  for (let first; (first = lifetime.beginEpisode());) {
    agent.begin(lifetime.layout, first);
    afterSeeing?.();
    while (lifetime.isPlaying) {
      agent.see(lifetime.step(agent.act()));
      afterSeeing?.();
    }
  }
}
