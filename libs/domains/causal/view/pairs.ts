import type { WorldTruth, WorldView } from '@heldout/causal/schemas';

const CLEAR_CORRELATION = 0.2;
const CLEAR_EFFECT = 0.15;

export interface Pair {
  cause: string;
  effect: string;
  /** Of the least-squares line through the observed rows. */
  seenSlope: number;
  correlation: number;
  /** Where the rows lie, so that it compares with `seenSlope`. */
  trueEffect: number;
  /** From holding the cause at −1 to holding it at +1, as an experiment does. */
  experimentsEffect: number;
}

export function pairsOf(
  { variables, correlations, standardDeviations: spread }: WorldView,
  { totalEffects }: WorldTruth,
): Pair[] {
  return variables.flatMap((cause) =>
    variables
      .filter((effect) => effect !== cause)
      .map((effect) => {
        const correlation = correlations[cause]![effect]!;
        const { size = 0, sizeNearData = size } =
          totalEffects.find((each) => each.cause === cause && each.effect === effect) ?? {};
        return {
          cause,
          effect,
          correlation,
          trueEffect: sizeNearData,
          experimentsEffect: size,
          seenSlope: (correlation * spread[effect]!) / spread[cause]!,
        };
      }),
  );
}

export const isInverted = ({ correlation, trueEffect }: Pair): boolean =>
  correlation * trueEffect < 0 &&
  Math.abs(correlation) > CLEAR_CORRELATION &&
  Math.abs(trueEffect) > CLEAR_EFFECT;

/** An inverted sign if there is one, then the clearest real effect, then the strongest correlation. */
export function mostTelling(pairs: Pair[]): Pair {
  const interest = (pair: Pair) =>
    4 * Number(isInverted(pair)) + 2 * Number(pair.trueEffect !== 0) + Math.abs(pair.correlation);
  return pairs.toSorted((a, b) => interest(b) - interest(a))[0]!;
}

export function lessonOf(pair: Pair): string {
  const { cause, effect, correlation, trueEffect } = pair;
  const seen =
    Math.abs(correlation) > CLEAR_CORRELATION
      ? `${effect} ${correlation > 0 ? 'rises' : 'falls'} with ${cause}`
      : `${effect} hardly moves with ${cause}`;
  if (trueEffect === 0) return `In the observed rows ${seen}. Setting ${cause} does nothing to it.`;
  const done = `raising ${cause} ${trueEffect > 0 ? 'raises' : 'lowers'} it`;
  return isInverted(pair)
    ? `The sign is inverted: in the observed rows ${seen}, but ${done}.`
    : `In the observed rows ${seen}, and ${done}.`;
}

const areApart = (one: number, other: number) =>
  Math.abs(one - other) > Math.max(CLEAR_EFFECT, 0.25 * Math.max(Math.abs(one), Math.abs(other)));

/** A curved relation has another slope at the levels of an experiment than among the rows. */
export const isCurved = ({ trueEffect, experimentsEffect }: Pair): boolean =>
  areApart(trueEffect, experimentsEffect);

/** One sentence, or none if looking and experimenting agree. */
export function whyTheyDisagree(pair: Pair, { edges, variables }: WorldTruth): string | undefined {
  const { cause, effect, seenSlope, trueEffect, correlation } = pair;
  const isClear =
    trueEffect === 0 ? Math.abs(correlation) > CLEAR_CORRELATION : areApart(seenSlope, trueEffect);
  const leadsTo = (from: string, to: string, skipped?: string): boolean =>
    edges.some(
      (edge) =>
        edge.cause === from &&
        edge.effect !== skipped &&
        (edge.effect === to || leadsTo(edge.effect, to, skipped)),
    );
  if (!isClear)
    return isCurved(pair)
      ? `An experiment finds another slope, because the relation is curved, and it sets ${cause} to −1 and +1, away from where the rows lie.`
      : undefined;
  if (leadsTo(effect, cause))
    return `They disagree because it is ${effect} that drives ${cause}, and setting ${cause} cuts that link.`;
  const common = variables.findLast(
    ({ name }) => leadsTo(name, cause, effect) && leadsTo(name, effect, cause),
  );
  if (common)
    return `They disagree because ${common.name}${common.hidden ? ', which is hidden,' : ''} drives both, and setting ${cause} cuts it off from ${common.name}.`;
  return `No other variable drives both, so the gap comes from how the rows were drawn or measured, or from a relation that no straight line fits.`;
}
