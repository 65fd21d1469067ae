import type { EvidenceCase, TrialPlan } from '@heldout/contracts';
import { meansOf } from '../means';
import { type Count, readUntilDecided } from '../read-evidence';
import type { BareRule, Referee } from '../referee';
import { areAlike, areInOutages, emptyBook, mayProveHarmless, noteReruns, type RerunBook } from './book';
import { faultsOf } from './faults';
import type { LastTest, LastWord } from './last-test';
import { evenly, hasReruns, strictly } from './readings';

/** On fewer, rates of faults that are far apart can look alike. */
const CASES_TO_COMPARE = 300;

export interface RuleTerms {
  /** What the rule reports the mean of, as its gain. */
  gainOn: (plan: TrialPlan, evidenceCase: EvidenceCase) => number;
  /** The verdict that a contender could want. */
  win: string;
  /** The verdict of a trial that its missing answers would have decided. */
  undecided: string;
  lastTest?: LastTest;
}

/** From the first rerun on, the rule runs on three readings of the evidence. The lenient one takes reruns as they are. */
interface Readings {
  book: RerunBook;
  lenient: Count;
  strict: Count;
  even: Count;
}

type Guarded = Count & { readings?: Readings };

/** Makes any rule safe from second draws. docs/reference/missing-answers.md gives the reasoning. */
export function guardReruns(rule: BareRule, { gainOn, win, undecided, lastTest }: RuleTerms): Referee {
  /** Null while the trial goes on. */
  function settle({ policy }: TrialPlan, { book, lenient, strict, even }: Readings, cases: number) {
    if (!lenient.outcome) return null;
    const { verdict } = lenient.outcome;
    const agrees = ({ outcome }: Count) => outcome?.verdict === verdict;
    if (areInOutages(book, cases)) return 'lenient';
    const holdsEvenly = agrees(even) && cases >= Math.min(CASES_TO_COMPARE, policy.maxCases);
    if (areAlike(book, cases) && (verdict !== win || holdsEvenly || agrees(strict))) return 'lenient';
    if (agrees(strict)) return 'strict';
    return strict.outcome && !mayProveHarmless(book, cases, policy.maxCases) ? 'neither' : null;
  }

  function readingsFrom(count: Count): Readings {
    const copy = () => structuredClone(count);
    const even = copy();
    lastTest?.takeAlphaFrom(even);
    return { book: emptyBook(), lenient: copy(), strict: copy(), even };
  }

  function add(plan: TrialPlan, count: Guarded, evidenceCase: EvidenceCase): void {
    if (count.outcome) return;
    if (!count.readings && !isDoubtful(plan, evidenceCase)) return rule.add(plan, count, evidenceCase);
    const readings = (count.readings ??= readingsFrom(count));
    rule.add(plan, readings.lenient, evidenceCase);
    rule.add(plan, readings.strict, strictly(evidenceCase));
    rule.add(plan, readings.even, evenly(evidenceCase));
    noteReruns(readings.book, evidenceCase);
    count.cases += 1;
    if (settle(plan, readings, count.cases)) count.outcome = readings.lenient.outcome;
  }

  /** On whether the contender's reruns count. */
  function lastWord(plan: TrialPlan, readings: Readings, used: EvidenceCase[]): LastWord {
    const settled = settle(plan, readings, used.length);
    if (settled === 'lenient' || areInOutages(readings.book, used.length)) return 'holds';
    const isWinInDoubt = settled === 'neither' && readings.lenient.outcome?.verdict === win;
    const isAtEnd = used.length >= plan.policy.maxCases;
    return isWinInDoubt && isAtEnd && lastTest ? lastTest.word(plan, used, readings.book) : 'fails';
  }

  /** A reading may have stopped before the trial did. Its interval still holds, and its means are brought up to date. */
  const judgeWhole: Referee['judge'] = (plan, cases, context) => {
    const judgement = rule.judge(plan, cases, context);
    if (judgement.cases === cases.length) return judgement;
    const mean = cases.reduce((sum, each) => sum + gainOn(plan, each), 0) / cases.length;
    return {
      ...judgement,
      cases: cases.length,
      gain: { ...judgement.gain, mean },
      means: meansOf(plan, cases),
    };
  };

  const judge: Referee['judge'] = (plan, evidence, context) => {
    const count: Guarded = rule.start(plan);
    const mayDoubt = evidence.some((each) => isDoubtful(plan, each));
    const used = mayDoubt ? readUntilDecided(plan, evidence, count, add, context.outOfBudget ?? false) : [];
    const { readings } = count;
    const lenient = readings ? judgeWhole(plan, used, context) : rule.judge(plan, evidence, context);
    const word = readings ? lastWord(plan, readings, used) : 'holds';
    const rerunsCount = word === 'holds';
    const met = faultsOf(plan, evidence.slice(0, lenient.cases), rerunsCount);
    if (rerunsCount) return { ...lenient, ...(met && { faults: met }) };

    const faults = { ...met!, gainWithReruns: lenient.gain.mean };
    const strict = judgeWhole(plan, used.map(strictly), context);
    if (count.outcome && strict.verdict === lenient.verdict) return { ...strict, faults };
    const { cases, gain, means } = strict;
    const inDoubt = { verdict: undecided, cases, gain, means, faults };
    // Only the cap on calls makes a gate sign while a recount is due.
    if (word === 'recount')
      return {
        ...inDoubt,
        reason: 'out-of-budget',
        faults: { ...faults, isRecountUnpaid: true },
        wantsRecount: true,
      };
    if (!count.outcome) return { ...inDoubt, reason: 'out-of-budget' };
    // What shows nothing even with every rerun counted was not sunk by them.
    return { ...inDoubt, reason: lenient.verdict === undecided ? lenient.reason : 'missing-answers' };
  };

  const mostPasses: Referee['mostPasses'] = (plan) => lastTest?.mostPasses(plan) ?? 1;

  return { start: (plan) => rule.start(plan), add, judge, mostPasses };
}

/** A second draw cannot help a strategy that always gets the same scores. */
const isDoubtful = ({ deterministic }: TrialPlan, evidenceCase: EvidenceCase) =>
  !deterministic && hasReruns(evidenceCase);
