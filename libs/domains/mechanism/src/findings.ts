import type { Belief } from './agent';
import { type Configuration, holds } from './world/physics';
import { type Load, type Rule, STEPS_TO_OPEN, trueAtoms } from './world/rules';

const LOADS: Load[] = [0, 1, 2];
const SITUATIONS = [0, 1, 2, 3].flatMap((switches) =>
  LOADS.flatMap((one) =>
    LOADS.filter((other) => !one || other !== one).map((other) => trueAtoms(switches, one, other)),
  ),
);

const meanTheSame = (a: readonly number[], b: readonly number[]) =>
  SITUATIONS.every((atoms) => holds(a, atoms) === holds(b, atoms));

/** The same condition, in the same form. A delay of one step is no part of a rule, but having to sustain it is. */
export function isSameRule(a: Rule, b: Rule): boolean {
  if (a.kind === 'ordered' || b.kind === 'ordered')
    return (
      a.kind === 'ordered' &&
      b.kind === 'ordered' &&
      meanTheSame([a.first], [b.first]) &&
      meanTheSame([a.second], [b.second])
    );
  return (
    meanTheSame(a.anyOf, b.anyOf) && a.steps >= STEPS_TO_OPEN.sustained === b.steps >= STEPS_TO_OPEN.sustained
  );
}

export interface Findings {
  /** For each door, whether the agent's strongest verified belief is its rule. Listing many therefore gains nothing. */
  found: [boolean, boolean];
  /** Verified beliefs that are not their door's rule. */
  falselyVerified: number;
}

/** An agent's beliefs at the end of its lifetime, against the wiring then in force. */
export function findingsOf(beliefs: readonly Belief[], { rules }: Configuration): Findings {
  const verified = beliefs.filter(({ status }) => status === 'verified');
  const isTrue = (belief?: Belief) => belief !== undefined && isSameRule(belief.rule, rules[belief.door]);
  const strongest = (door: number) => verified.find((belief) => belief.door === door);
  return {
    found: [isTrue(strongest(0)), isTrue(strongest(1))],
    falselyVerified: verified.filter((belief) => !isTrue(belief)).length,
  };
}
