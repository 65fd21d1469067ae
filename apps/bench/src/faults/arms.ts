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
  cases: number;
  gain: number;
  /** The share of each side's calls that the machinery fails, half with an error and half as busy. */
  faults: Record<Side, number>;
  /** Both sides are right on this share of their calls, afresh at each, and the challenger crashes when it is wrong. */
  crashesUnlessRight?: number;
  /** The grader keeps each answer that it gave, and no crash. The machinery's faults strike before it looks one up. */
  caches?: true;
  /** How often each case is run. */
  repeats?: number;
  /** The arena's config says that the grader keeps nothing. */
  stateless?: true;
}

const NO_FAULTS = { champion: 0, challenger: 0 };
const CHAMPION_ALONE = { champion: 0.3, challenger: 0 };
const ALIKE = { champion: 0.1, challenger: 0.1 };

const BETTER: Arm = { name: '+0.10; 10% of all calls fail', cases: CASES, gain: 0.1, faults: ALIKE };

function crashing(right: number, faults: Arm['faults'], when: string): Arm {
  const name = `equal; crashes on its wrong ${Math.round(100 * (1 - right))}%; ${when}`;
  return { name, cases: CASES, gain: 0, faults, crashesUnlessRight: right };
}

/** At 10% or less, the crashes are too few for the counts to tell them from the machinery's faults. */
const amongLikeFaults = (right: number) => crashing(right, ALIKE, '10% of all calls fail');
const declaredStateless = (arm: Arm): Arm => ({ ...arm, name: `${arm.name}; stateless`, stateless: true });
const cached = (arm: Arm): Arm => ({ ...arm, name: `${arm.name}; answers are cached`, caches: true });
const repeated = (arm: Arm): Arm => ({ ...arm, name: `${arm.name}; 3 repeats`, repeats: 3 });
const onMoreCases = (cases: number): Arm => ({ ...BETTER, name: `${BETTER.name}; ${cases} cases`, cases });

/** Run through the whole stack, and simulated. */
export const ARMS: Arm[] = [
  { name: "equal; 30% of the champion's calls fail", cases: CASES, gain: 0, faults: CHAMPION_ALONE },
  BETTER,
  declaredStateless(BETTER),
  crashing(0.5, NO_FAULTS, 'nothing else fails'),
  amongLikeFaults(0.8),
  crashing(0.8, CHAMPION_ALONE, "30% of the champion's calls fail"),
  cached(amongLikeFaults(0.9)),
];

export const SIMULATED_ARMS: Arm[] = [
  ...[450, 600, 750].map(onMoreCases),
  ...[0.98, 0.95, 0.93].map(amongLikeFaults).map(cached),
  ...[0.93, 0.9].map(amongLikeFaults).map(cached).map(repeated),
  ...[0.98, 0.95, 0.93, 0.9].map(amongLikeFaults).map(declaredStateless),
];

/** What each side's first call would score on each case, if nothing failed. */
export function drawRows({ cases, gain, crashesUnlessRight: right }: Arm, random: RandomStream): Row[] {
  return Array.from({ length: cases }, () => {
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
  const kept = new Set<number>();
  return (side, id) => {
    if (random.uniform() < arm.faults[side]) return random.uniform() < 0.5 ? 'error' : 'busy';
    if (side === 'champion' || arm.crashesUnlessRight === undefined) return rows[id]![side];
    if (kept.has(id)) return 1;
    const isRight = drawn.has(id) ? random.uniform() < arm.crashesUnlessRight : rows[id]!.challenger === 1;
    drawn.add(id);
    if (isRight && arm.caches) kept.add(id);
    return isRight ? 1 : 'error';
  };
}
