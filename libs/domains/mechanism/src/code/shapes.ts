import { z } from 'zod';
import type { Belief } from '../agent';
import type { Observation } from '../world/lifetime';
import { ACTIONS } from '../world/physics';
import { ATOMS, maskOf, type Rule, STEPS_TO_OPEN } from '../world/rules';
import { MOST_BELIEFS } from './limits';

const Term = z
  .array(z.enum(ATOMS))
  .min(1)
  .max(ATOMS.length)
  .transform((atoms) => maskOf(...atoms));

const WrittenRule = z
  .strictObject({
    all: Term.optional(),
    steps: z.int().min(1).max(STEPS_TO_OPEN.sustained).optional(),
    first: Term.optional(),
    second: Term.optional(),
  })
  .transform(({ all, steps, first, second }, { issues }): Rule => {
    if (all && !first && !second) return { kind: 'level', anyOf: [all], steps: steps ?? 1 };
    if (first && second && !all && !steps) return { kind: 'ordered', first, second };
    issues.push({ code: 'custom', input: undefined, message: 'must be {all, steps} or {first, second}' });
    return z.NEVER;
  });

export const Rules = z.tuple([WrittenRule, WrittenRule], {
  error: 'must be one rule for each of the two doors',
});

export const Action = z.enum(ACTIONS).transform((name) => ACTIONS.indexOf(name));

export const Beliefs = z
  .array(
    z
      .strictObject({
        door: z.literal([1, 2]),
        rule: WrittenRule,
        status: z.enum(['verified', 'predicted', 'contradicted']).default('verified'),
        confidence: z.number().min(0).max(1).default(1),
      })
      .transform((belief): Belief => ({ ...belief, door: belief.door === 1 ? 0 : 1 })),
  )
  .max(MOST_BELIEFS);

const LOADS = [null, 'A', 'B'] as const;
const pairOf = (bits: number) => [(bits & 1) !== 0, (bits & 2) !== 0];

/** An observation as a program is given it. */
export function spelledOut({ agent, a, b, switches, plate1, plate2, doors, valid, finished }: Observation) {
  const plates = [LOADS[plate1], LOADS[plate2]];
  return { agent, a, b, switches: pairOf(switches), plates, doors: pairOf(doors), valid, finished };
}
