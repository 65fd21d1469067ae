import type { Agent, Belief } from '../agent';
import type { Schedule } from '../world/conditions';
import { firstScene, TOGGLE } from '../world/physics';
import { planUnder } from './plans';

/** A diagnostic: it is handed the wiring, and follows a shortest plan. */
export class Oracle implements Agent {
  plannerWork = 0;
  private episode = -1;
  private plan: number[] = [];

  constructor(private readonly schedule: Schedule) {}

  begin(): void {
    const configuration = this.schedule.configurations[++this.episode]!;
    const { plan, expanded } = planUnder(configuration, firstScene(configuration.layout), Infinity);
    this.plan = plan?.toReversed() ?? [];
    this.plannerWork += expanded;
  }

  act(): number {
    return this.plan.pop() ?? TOGGLE;
  }

  see(): void {
    // It has nothing to learn.
  }

  beliefs(): Belief[] {
    const rules = this.schedule.configurations[this.episode]?.rules;
    return rules
      ? ([0, 1] as const).map((door) => ({ door, rule: rules[door], status: 'verified', confidence: 1 }))
      : [];
  }
}
