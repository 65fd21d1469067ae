import { isSameRule } from '../findings';
import { MOST_STEPS } from '../world/conditions';
import { FAMILY_NAMES, poolOf } from '../world/families';
import type { Configuration } from '../world/physics';
import type { Rule } from '../world/rules';
import { solve } from '../world/solver';
import { leakIn } from './leakage';
import { atomProblem, configurationOf, inCanonicalOrder, Task } from './task';

const MOST_STATES = 200_000;

export type Check = 'leakage' | 'schema' | 'atoms' | 'solvable' | 'held-out' | 'duplicate';

/** The search's plan is dropped here, so that no answer can reach a student or a teacher. */
export type Ruling = { accepted: true; task: Task } | { accepted: false; check: Check; reason: string };

const untimed = (rule: Rule): Rule => (rule.kind === 'level' ? { ...rule, steps: 1 } : rule);

const haveTheSameRules = (a: Configuration, b: Configuration) =>
  a.rules.every((rule, door) => isSameRule(untimed(rule), untimed(b.rules[door]!)));

/** A student remembers rules, so another map or delay hides nothing. Both splits count, so the answer tells neither. */
const familyHolding = (configuration: Configuration) =>
  FAMILY_NAMES.find((family) =>
    [...poolOf(family, 'trial'), ...poolOf(family, 'practice')].some((member) =>
      haveTheSameRules(member, configuration),
    ),
  );

/** The six checks, in order. The first that fails rejects. `earlier` are the tasks accepted so far. */
export function checkTask(proposal: unknown, earlier: readonly Task[], mostStates = MOST_STATES): Ruling {
  const rejected = (check: Check, reason: string): Ruling => ({ accepted: false, check, reason });

  const leak = leakIn(proposal);
  if (leak) return rejected('leakage', leak);

  const { data, error } = Task.safeParse(proposal);
  if (error) {
    const { path, message } =
      error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0]!;
    const hint = path[0] === 'rules' ? '. Two rules look like [[["S1+", "P1A"]], [["S2+"], ["P2B"]]]' : '';
    return rejected('schema', `${path.join('.') || 'the task'}: ${message.slice(0, 200)}${hint}`);
  }

  for (const [door, terms] of data.rules.entries()) {
    const problem = atomProblem(terms);
    if (problem) return rejected('atoms', `door ${door + 1}: ${problem}`);
  }
  const task = inCanonicalOrder(data);
  const configuration = configurationOf(task);

  const { plan, expanded } = solve(configuration, { depth: MOST_STEPS, mostStates });
  if (!plan && expanded >= mostStates)
    return rejected('solvable', `the search gave up after ${mostStates} states`);
  if (!plan) return rejected('solvable', `the goal cannot be reached within ${MOST_STEPS} steps`);

  const family = familyHolding(configuration);
  if (family) return rejected('held-out', `its rules mean the same as a pair in family ${family}'s pools`);

  const twin = earlier.findIndex(
    (other) =>
      String([other.map, other.delays]) === String([task.map, task.delays]) &&
      haveTheSameRules(configurationOf(other), configuration),
  );
  if (twin >= 0) return rejected('duplicate', `it means the same as accepted task ${twin + 1}`);
  return { accepted: true, task };
}
