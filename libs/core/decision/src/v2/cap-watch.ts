import {
  type EvidenceCase,
  type Metric,
  type SideResult,
  type TrialPlan,
  UNANSWERED,
} from '@heldout/contracts';
import ln from '@stdlib/math-base-special-ln';
import { uncappedScore } from '../caps';
import { shareOfRows, weighed } from '../scores';

/**
 * What a cap has hidden from one comparison of one side with another. No test of an unbounded mean is
 * both valid and useful, so the bets are on capped scores, and this can only take a win away.
 */
export interface CapWatch {
  metricIndex: number;
  slice: string | null;
  margin: number;
  against?: string;
  cases: number;
  /** The sum of the uncapped gains, and how much of it the cap moved. */
  gains: number;
  moved: number;
  /** The sum of squares of what the cap hid, over the cases where it favoured the side. */
  hiddenSquares: number;
  /** How much more of each case the side left without a value than the other did: the sum, and that of squares. */
  unmeasured: number;
  unmeasuredSquares: number;
}

/** A loss on this share of the cases is missed with chance at most the trial's alpha. */
const RAREST_LOSS = 0.01;
/** Whoever gives no bounds wants a clear gain found soon, so the gate's own cap is watched for no longer than this. */
const MOST_CASES_FOR_AUTO_CAP = 100;
const DEVIATIONS = 2;
/** A stall that outlasts the time limit, or is reported as infinite, is scored at the cap and leaves no value. */
const isUnmeasured = (failure: string) => failure === 'timeout' || failure === 'invalid-score';
const isTie = (failure: string) => failure === UNANSWERED;

/** How many cases a trial must see before it trusts a capped win. */
export function casesToWatch(
  { alpha, policy }: Pick<TrialPlan, 'alpha' | 'policy'>,
  metric?: Pick<Metric, 'autoCap'>,
): number {
  const most = metric?.autoCap ? MOST_CASES_FOR_AUTO_CAP : Infinity;
  return Math.min(policy.maxCases, most, Math.ceil(-ln(alpha) / RAREST_LOSS));
}

export function startWatch({
  metricIndex,
  slice,
  margin,
  against,
}: Pick<CapWatch, 'metricIndex' | 'slice' | 'margin' | 'against'>): CapWatch {
  return {
    metricIndex,
    slice,
    margin,
    ...(against && { against }),
    cases: 0,
    gains: 0,
    moved: 0,
    hiddenSquares: 0,
    unmeasured: 0,
    unmeasuredSquares: 0,
  };
}

export function watchCase(
  watch: CapWatch,
  metric: Metric,
  evidenceCase: EvidenceCase,
  over = 'champion',
  side = 'challenger',
): void {
  const { name, direction } = metric;
  const gainBy = (score: (result: SideResult) => number) =>
    weighed(evidenceCase, metric, ({ sides }) => {
      const own = score(sides[side]!);
      const other = score(sides[over]!);
      return direction === 'max' ? own - other : other - own;
    });
  const gain = gainBy((result) => uncappedScore(result, name));
  const moved = gain - gainBy((result) => result.metrics[name]!);
  // A row that the other side never answered is a tie, whatever this one did on it.
  const unmeasuredBy = (one: string, other: string) =>
    Math.max(0, shareOfRows(evidenceCase, one, isUnmeasured) - shareOfRows(evidenceCase, other, isTie));
  const unmeasured = unmeasuredBy(side, over) - unmeasuredBy(over, side);
  watch.cases += 1;
  watch.gains += gain;
  watch.moved += moved;
  if (moved < 0) watch.hiddenSquares += moved * moved;
  watch.unmeasured += unmeasured;
  watch.unmeasuredSquares += unmeasured * unmeasured;
}

/**
 * The uncapped mean would miss the margin if what the cap hid were two deviations more, or the side went unmeasured
 * more often, by over two deviations. Stalls are rare, so one that was seen may well stand for three.
 */
export function hidesLoss(watch: CapWatch): boolean {
  const { cases, gains, moved, hiddenSquares, margin, unmeasured, unmeasuredSquares } = watch;
  const isInDoubt = moved < 0 && gains - DEVIATIONS * Math.sqrt(hiddenSquares) <= margin * cases;
  return isInDoubt || unmeasured > DEVIATIONS * Math.sqrt(unmeasuredSquares);
}
