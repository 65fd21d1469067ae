export interface RoughTerms {
  margin: number;
  alpha: number;
  cases: number;
  /** The width of the metric's bounds. */
  range: number;
  /** Of the gain on one case. */
  deviation: number;
}

/** The normal quantile of `POWER`. */
const Z_80 = 0.84;
/** A win at most doubles wealth, so it takes 1/ln 2 of them for each unit of its log, and a few more while the bet grows. */
const RARE_WINS = 1.7;

/**
 * About the true gain that a trial shows half the time, with no pilot and no simulation. The best steady bet on a gain g of
 * deviation s adds g²/2s² a case to the log of wealth, and no bet adds more than g/range. The log must reach ln(1/alpha).
 */
export function gainShownHalfTheTime({ margin, alpha, cases, range, deviation }: RoughTerms): number {
  const growth = -Math.log(alpha) / cases;
  return margin + Math.max(deviation * Math.sqrt(2 * growth), range * growth);
}

/**
 * The same for four times in five. A gain that is made of rare wins and no losses has hardly any spread in the trial that
 * it is judged by, so a small `deviation` must not promise less than such wins need.
 */
export function gainShownMostOfTheTime(terms: RoughTerms): number {
  const { margin, alpha, cases, range, deviation } = terms;
  const byRareWins = (RARE_WINS * range * -Math.log(alpha)) / cases;
  const even = Math.max(gainShownHalfTheTime(terms) - margin, byRareWins);
  return margin + even + (Z_80 * Math.max(deviation, Math.sqrt(range * byRareWins))) / Math.sqrt(cases);
}
