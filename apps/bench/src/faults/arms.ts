import type { RandomStream } from '@heldout/scoring';
import { DISAGREEMENT } from '../reuse/population';

export const CASES = 300;
export const METRIC = { name: 'correct', direction: 'max', min: 0, max: 1 } as const;

export type Side = 'champion' | 'challenger';
export type Row = Record<Side, number>;
/** A score, or how the call fails. */
export type Reply = number | 'error' | 'busy';

export interface Arm {
  name: string;
  gain: number;
  /** The share of each side's calls that the machinery fails, half with an error and half as busy. */
  faults: Record<Side, number>;
  /** Both sides are right on this share of their calls, afresh at each, and the challenger crashes when it is wrong. */
  crashesUnlessRight?: number;
}

const NO_FAULTS = { champion: 0, challenger: 0 };
const ALIKE = { champion: 0.1, challenger: 0.1 };

export const ARMS: Arm[] = [
  { name: "equal; 30% of the champion's calls fail", gain: 0, faults: { champion: 0.3, challenger: 0 } },
  { name: '+0.10; 10% of all calls fail', gain: 0.1, faults: ALIKE },
  { name: 'equal; crashes on its wrong half', gain: 0, faults: NO_FAULTS, crashesUnlessRight: 0.5 },
  {
    name: 'equal; crashes on its wrong fifth, and 10% of all calls fail',
    gain: 0,
    faults: ALIKE,
    crashesUnlessRight: 0.8,
  },
  {
    name: "equal; crashes on its wrong fifth, and 30% of the champion's calls fail",
    gain: 0,
    faults: { champion: 0.3, challenger: 0 },
    crashesUnlessRight: 0.8,
  },
];

/** Too few crashes for the counts to tell them from the machinery's. */
export const HIDDEN_ARMS: Arm[] = [0.98, 0.95, 0.93, 0.9].map((right) => ({
  name: `equal; crashes on its wrong ${Math.round(100 * (1 - right))}%, and 10% of all calls fail`,
  gain: 0,
  faults: ALIKE,
  crashesUnlessRight: right,
}));

/** What each side's first call would score on each case, if nothing failed. */
export function drawRows({ gain, crashesUnlessRight: right }: Arm, random: RandomStream): Row[] {
  return Array.from({ length: CASES }, () => {
    const draw = random.uniform();
    if (right !== undefined)
      return { champion: Number(draw < right), challenger: Number(random.uniform() < right) };
    const challenger = Number(draw < DISAGREEMENT ? draw < (DISAGREEMENT + gain) / 2 : draw < 0.8);
    return { challenger, champion: draw < DISAGREEMENT ? 1 - challenger : challenger };
  });
}

/** One trial's grader. */
export function graderOf(arm: Arm, rows: Row[], random: RandomStream): (side: Side, id: number) => Reply {
  const drawn = new Set<number>();
  return (side, id) => {
    if (random.uniform() < arm.faults[side]) return random.uniform() < 0.5 ? 'error' : 'busy';
    if (side === 'champion' || arm.crashesUnlessRight === undefined) return rows[id]![side];
    const isRight = drawn.has(id) ? random.uniform() < arm.crashesUnlessRight : rows[id]!.challenger === 1;
    drawn.add(id);
    return isRight ? 1 : 'error';
  };
}
