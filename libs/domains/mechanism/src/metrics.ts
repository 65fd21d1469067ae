import type { Metric, Scores } from '@heldout/contracts';
import type { Findings } from './findings';

const MOST_FALSE_RULES = 32;
const MOST_WORK = 100_000;

export const METRICS: readonly Metric[] = [
  {
    name: 'success',
    direction: 'max',
    min: 0,
    max: 1,
    description: 'The share of episodes that reach the goal.',
  },
  {
    name: 'rules_found',
    direction: 'max',
    min: 0,
    max: 2,
    description: "Doors whose rule, in the last episode, is exactly the agent's strongest verified belief.",
  },
  {
    name: 'false_rules',
    direction: 'min',
    min: 0,
    max: MOST_FALSE_RULES,
    description: `Beliefs that are verified at the end, and are not their door's rule. More than ${MOST_FALSE_RULES} count as ${MOST_FALSE_RULES}.`,
  },
  {
    name: 'planner_work',
    direction: 'min',
    min: 0,
    max: MOST_WORK,
    description: `States expanded in the mean episode. More than ${MOST_WORK} count as ${MOST_WORK}.`,
  },
];

export function scoresOf(
  successes: readonly boolean[],
  episodes: number,
  findings: Findings,
  work: number,
): Scores {
  return {
    success: successes.filter(Boolean).length / episodes,
    rules_found: findings.found.filter(Boolean).length,
    false_rules: Math.min(findings.falselyVerified, MOST_FALSE_RULES),
    planner_work: Math.min(work / episodes, MOST_WORK),
  };
}
