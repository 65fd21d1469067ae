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

/**
 * About the true gain that a trial shows half the time, with no pilot and no simulation. The best steady bet on a gain g of
 * deviation s adds g²/2s² a case to the log of wealth, and no bet adds more than g/range. The log must reach ln(1/alpha).
 */
export function gainShownHalfTheTime({ margin, alpha, cases, range, deviation }: RoughTerms): number {
  const growth = -Math.log(alpha) / cases;
  return margin + Math.max(deviation * Math.sqrt(2 * growth), range * growth);
}

/** The same for four times in five. Rare gains of the whole range vary as much as they are large. */
export function gainShownMostOfTheTime(terms: RoughTerms): number {
  const { margin, cases, range, deviation } = terms;
  const even = gainShownHalfTheTime(terms);
  const leastDeviation = Math.sqrt((range * (even - margin)) / 2);
  return even + (Z_80 * Math.max(deviation, leastDeviation)) / Math.sqrt(cases);
}
