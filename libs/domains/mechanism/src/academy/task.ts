import { z } from 'zod';
import { layoutOf, MOST_CELLS, STANDARD_ROWS } from '../world/layout';
import type { Configuration } from '../world/physics';
import { type Atom, ATOMS, atomsIn, maskOf, type Rule, STEPS_TO_OPEN } from '../world/rules';

const MARKS = '@GABstpq12'.split('');
const MOST_TERMS = 4;
const MOST_ATOMS = 4;

export const TASK_GUIDE = `A task is {"map", "rules", "delays"}, and may have a short "name".
"map" is a list of rows of one length, north first, with ${MOST_CELLS} cells at most. "." is floor and "#" is wall. Each of
these appears once: "@" the start, "G" the goal, "s" and "t" switches S1 and S2, "p" and "q" plates P1 and P2, "1" and
"2" doors, "A" and "B" objects. The agent moves, pushes an object one cell, or toggles the switch that it stands on.
Switches begin off, and doors shut. A door is open while its rule holds. For example: ${JSON.stringify(STANDARD_ROWS)}.
"rules" has a rule for each door: a list of up to ${MOST_TERMS} terms, of which one must hold. A term is a list of up to ${MOST_ATOMS}
atoms, which must all hold. The atoms are ${ATOMS.join(' ')}: a switch on or off, or a plate with A, B, anything or nothing.
"delays" has a flag for each door: true if it opens one step late.`;

function mapProblem(rows: string[]): string | undefined {
  const cells = rows.join('');
  const stray = /[^.#@GABstpq12]/u.exec(cells)?.[0];
  if (stray) return `${JSON.stringify(stray)} is not one of . # ${MARKS.join(' ')}`;
  if (rows.some((row) => row.length !== rows[0]!.length)) return 'its rows must be of one length';
  if (cells.length > MOST_CELLS) return `it has ${cells.length} cells, and may have ${MOST_CELLS}`;
  const miscounted = MARKS.find((mark) => cells.split(mark).length !== 2);
  return miscounted && `it must have exactly one "${miscounted}"`;
}

const Terms = z.array(z.array(z.string()).min(1).max(MOST_ATOMS)).min(1).max(MOST_TERMS);

export const Task = z.strictObject({
  name: z.string().max(100).optional(),
  map: z
    .array(z.string())
    .check(({ value, issues }) => {
      const message = mapProblem(value);
      if (message) issues.push({ code: 'custom', input: value, message });
    })
    .default([...STANDARD_ROWS]),
  rules: z.tuple([Terms, Terms]),
  delays: z.tuple([z.boolean(), z.boolean()]).default([false, false]),
});
export type Task = z.infer<typeof Task>;

/** Word processors turn a minus into a dash. */
const spelled = (atom: string) => atom.trim().toUpperCase().replace(/[−–]/, '-') as Atom;
const termOf = (atoms: string[]) => maskOf(...atoms.map(spelled));

/** What is wrong with the atoms of one rule, if anything. */
export function atomProblem(terms: string[][]): string | undefined {
  const unknown = terms.flat().find((atom) => !ATOMS.includes(spelled(atom)));
  if (unknown !== undefined)
    return `${JSON.stringify(unknown.slice(0, 40))} is not one of ${ATOMS.join(' ')}`;
  for (const atoms of terms.map((term) => term.map(spelled))) {
    if (new Set(atoms).size < atoms.length) return `${atoms.join(' & ')} repeats an atom`;
  }
  return new Set(terms.map(termOf)).size < terms.length ? 'it repeats a term' : undefined;
}

/** The one way to write a task whose atoms are valid. */
export function inCanonicalOrder(task: Task): Task {
  const ordered = (terms: string[][]) =>
    terms
      .map(termOf)
      .sort((a, b) => a - b)
      .map(atomsIn);
  return { ...task, rules: [ordered(task.rules[0]), ordered(task.rules[1])] };
}

export function configurationOf({ map, rules, delays }: Task): Configuration {
  const ruleOf = (door: 0 | 1): Rule => ({
    kind: 'level',
    anyOf: rules[door].map(termOf),
    steps: delays[door] ? STEPS_TO_OPEN.delayed : STEPS_TO_OPEN.prompt,
  });
  return { layout: layoutOf(map), rules: [ruleOf(0), ruleOf(1)] };
}
