import type { EvidenceCase, TrialPlan } from '@heldout/contracts';
import type { Count } from '../read-evidence';
import type { Tally } from '../rule';
import { normalQuantile } from '../v1/normal';
import { areAlike, LEEWAY_TO_GO_ON, noteReruns, type RerunBook } from './book';
import { leadWithoutOwnCrashes } from './lead';
import { asInRecount, championsFaults, recountsIn, withRecountsAveraged } from './recounts';

/** The even reading is one more way to a win, so it and the last test share the trial's alpha. */
const EVEN_READINGS_SHARE = 0.1;
/** The rest, for the look at the trial's own calls, and for that after each recount. */
const ALPHA_SHARES = [0.02, 0.01, 0.01, 0.01, 0.85];
/** After so many recounts, the rest hardly ever turn a lead of fewer deviations into a win. */
const HOPELESS_LEADS = [0, 1, 1.25, 1.5, Infinity];
/** With fewer faults, there is little noise to take away. */
const LEAST_TO_RECOUNT = { faults: 10, share: 0.03 };
const DEVIATIONS_BETWEEN_COUNTS = 3;
/** Counts over two passes or more bound the rates more closely than one pass does, even with this much leeway. */
const LEEWAY_AFTER_RECOUNTS = 1.3;

export type LastWord = 'holds' | 'fails' | 'recount';

/** For a win whose cases ran out before the even reading had shown it too. */
export interface LastTest {
  /** Leaves the even reading's count only its share of alpha. */
  takeAlphaFrom(even: Count): void;
  word(plan: TrialPlan, evidence: readonly EvidenceCase[], book: RerunBook): LastWord;
  mostPasses(plan: TrialPlan): number;
}

export const LEAD_TEST: LastTest = { takeAlphaFrom, word, mostPasses };

/** A bet is fair whatever its alpha, so this can be lowered once the bets have begun. */
function takeAlphaFrom(even: Count): void {
  const { primary, guardrails } = even as Tally;
  for (const { pair } of [primary, ...guardrails]) if (pair) pair.test.alpha *= EVEN_READINGS_SHARE;
}

/** Counts of faults are noisy, and that can hide a real gain. Each recount takes some of the noise away. */
function word(plan: TrialPlan, evidence: readonly EvidenceCase[], first: RerunBook): LastWord {
  const book = structuredClone(first);
  const faults = championsFaults(evidence, 0);
  const rows = evidence.reduce((sum, each) => sum + (each.rows ?? 1), 0);
  const mayRecount = mostPasses(plan) > 1 && isWorthRecounting(faults, rows);
  const shares = mayRecount ? ALPHA_SHARES : [1 - EVEN_READINGS_SHARE];
  for (const [recounts, share] of shares.entries()) {
    if (recounts > recountsIn(evidence)) return 'recount';
    if (!differByChance(faults, championsFaults(evidence, recounts))) break;
    if (recounts > 0) for (const each of evidence) noteReruns(book, asInRecount(each, recounts));
    const leeway = recounts > 0 ? LEEWAY_AFTER_RECOUNTS : 1;
    const lead = leadWithoutOwnCrashes(plan, withRecountsAveraged(evidence, recounts));
    if (lead > -normalQuantile(share * plan.alpha) && areAlike(book, evidence.length, leeway)) return 'holds';
    if (lead < HOPELESS_LEADS[recounts]! || !areAlike(book, evidence.length, LEEWAY_TO_GO_ON)) break;
  }
  return 'fails';
}

/** A grader that keeps its answers shows a challenger's own crashes only once, so a recount would hide them. */
function mostPasses({ stateless, deterministic }: TrialPlan): number {
  return stateless && !deterministic ? ALPHA_SHARES.length : 1;
}

const isWorthRecounting = (faults: number, rows: number) =>
  faults >= LEAST_TO_RECOUNT.faults && faults >= LEAST_TO_RECOUNT.share * rows;

/** Otherwise a recount no longer shows what the trial met. */
const differByChance = (first: number, later: number) =>
  Math.abs(first - later) <= DEVIATIONS_BETWEEN_COUNTS * Math.sqrt(first + later);
