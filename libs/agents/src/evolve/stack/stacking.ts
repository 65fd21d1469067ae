import { awaitsCap, type Metric, type Policy } from '@heldout/contracts';
import { gainShownHalfTheTime } from '@heldout/forecast';
import { z } from 'zod';

/** Practice cases that an edit meets, if the arena has as many. */
export const SCREENING_CASES = 200;
/** A long run tries its draft this often, so that a gain reaches the champion, and a hidden flaw shows. */
export const EDITS_A_TRIAL = 100;

const MOST_REFUSALS = 2;
/** A mean of the same scores in another order differs by less than this share of it. */
const ROUNDING = 1e-9;

/** A paired gain in the primary metric, on practice cases. */
export const PracticeGain = z.object({ mean: z.number(), standardError: z.number(), cases: z.int() });
export type PracticeGain = z.infer<typeof PracticeGain>;

/** All that the decisions know of a draft, which is the champion with the edits that were kept. */
export const Stack = z.object({
  /** Over the champion. Null while no edit is kept. */
  gain: PracticeGain.nullable(),
  /** Its mean on the cases that chose its last edit. */
  score: z.number().nullable(),
  /** Edits screened since its last trial, kept or not. */
  screened: z.int(),
  /** Its practice gain at each trial that said no. */
  refusedAt: z.array(z.number()),
});
export type Stack = z.infer<typeof Stack>;

export const EMPTY_STACK: Stack = { gain: null, score: null, screened: 0, refusedAt: [] };

/** The draft with an edit against the draft without it. */
export interface Screening {
  gain: PracticeGain;
  draftScore: number;
  editScore: number;
  /** Of the set that the cases were drawn from. Infinite where cases are fresh. */
  practiceSize: number;
}

export interface NextTrial {
  policy: Pick<Policy, 'rule' | 'margin' | 'maxCases'>;
  alpha: number;
  primary: Pick<Metric, 'min' | 'max'>;
  /** Above 1 where rows are grouped. */
  rowsACase: number;
}

/**
 * Most edits are useless or worse, so one must gain a standard error over the draft. But on the cases that chose it
 * the draft still has the luck that it was kept for, and an edit loses part of that luck. That is handicap enough
 * there: asking for an error on top would soon turn real gains away.
 */
export function isWorthKeeping(stack: Stack, screening: Screening): boolean {
  const { mean, standardError } = screening.gain;
  return mean > 0 && mean >= standardError * (1 - shareOfLuckKept(stack, screening));
}

function shareOfLuckKept({ score }: Stack, { gain, draftScore, practiceSize }: Screening): number {
  if (score === null) return 0;
  if (gain.cases < practiceSize) return gain.cases / practiceSize;
  // Another score on the same cases shows a noisy evaluator, under which luck does not last.
  return Math.abs(draftScore - score) <= ROUNDING * Math.abs(score) ? 1 : 0;
}

export function afterDropping(stack: Stack): Stack {
  return { ...stack, screened: stack.screened + 1 };
}

/** `gain` is that of the new draft over the champion. */
export function afterKeeping(stack: Stack, { editScore }: Screening, gain: PracticeGain): Stack {
  return { ...stack, gain, score: editScore, screened: stack.screened + 1 };
}

/**
 * One "no" may only mean that the gain is still too small to show, so the draft stays and grows. Another suggests a
 * flaw that practice cannot see, which every later draft would inherit, so the stack starts again.
 */
export function afterRefusal(stack: Stack): Stack {
  const refusedAt = [...stack.refusedAt, stack.gain?.mean ?? 0];
  return refusedAt.length < MOST_REFUSALS ? { ...stack, screened: 0, refusedAt } : EMPTY_STACK;
}

/**
 * A promotion leaves at most an eleventh of the budget, and later edits must then show their gain without this
 * draft's help. So even a draft that would pass waits for the edits that are still to come.
 */
export function isTrialDue({ screened }: Stack, editsLeft: number): boolean {
  return editsLeft === 0 || screened >= EDITS_A_TRIAL;
}

export function isWorthATrial(stack: Stack, next: NextTrial): boolean {
  const { gain } = stack;
  return (
    gain !== null &&
    gain.mean > Math.max(next.policy.margin, ...stack.refusedAt) &&
    gain.mean >= gainNeeded(gain, stack, next)
  );
}

/** What the draft must gain in practice: enough to pass, and an error more than when it was last turned down. */
export function gainNeeded(gain: PracticeGain, { refusedAt, score }: Stack, next: NextTrial): number {
  return Math.max(gainToPass(gain, score, next), ...refusedAt.map((refused) => refused + gain.standardError));
}

/** About the true gain that the next trial shows half the time. */
function gainToPass(
  gain: PracticeGain,
  score: number | null,
  { policy, alpha, primary, rowsACase }: NextTrial,
): number {
  if (policy.rule === 'fixed') return policy.margin;
  const deviation = gain.standardError * Math.sqrt(gain.cases / rowsACase);
  // The gate sets its cap only for a trial, and that is seldom far from twice the usual score.
  const range = awaitsCap(primary) ? 2 * Math.abs(score ?? 0) : primary.max - primary.min;
  return gainShownHalfTheTime({ margin: policy.margin, alpha, cases: policy.maxCases, range, deviation });
}
