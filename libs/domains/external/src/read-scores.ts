import { type JsonObject, type Scores, UNBOUNDED } from '@heldout/contracts';
import type { Measure } from './measures';

/** The rule adds up uncapped values, and their sum must not overflow. */
const LARGEST_VALUE = 1e100;
/** As a share of a metric's range. It covers several steps of 32-bit floats, which numpy and torch often use. */
const ROUNDING = 1e-6;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/;
/** As Python, JavaScript and R spell them. */
const WORDS = new Map([
  ['true', 1],
  ['false', 0],
  ['nan', NaN],
  ['na', NaN],
  ['none', NaN],
  ['null', NaN],
  ['inf', Infinity],
  ['infinity', Infinity],
  ['-inf', -Infinity],
  ['-infinity', -Infinity],
]);

export type ScoreReading =
  | { scores: Scores; uncapped?: Scores }
  /** The strategy's doing, which scores worst. */
  | { notFinite: string }
  /** The evaluator's, which would skew every verdict if it were scored. It names the metric, and never its value. */
  | { misfit: string };

export function readScores(given: JsonObject, metrics: readonly Measure[]): ScoreReading {
  const scores: Scores = {};
  const uncapped: Scores = {};
  for (const { name, of = name, min, max, clip, within } of metrics) {
    const said = numberOf(given[of]);
    if (said === undefined) return { misfit: `it gave no number for the metric "${of}"` };
    if (!Number.isFinite(said)) return { notFinite: `${of} is ${given[of] === null ? 'null' : said}` };
    const value = within === undefined ? said : Number(said <= within);
    const bounded = Math.min(Math.max(value, min), max);
    const isOutside = Math.abs(value - bounded) > ROUNDING * (max < UNBOUNDED ? max - min : 1);
    if (isOutside && !clip)
      return {
        misfit: `it gave the metric "${name}" a score outside ${min} to ${max}; widen its bounds, or set clip: true`,
      };
    scores[name] = bounded;
    if (isOutside) uncapped[name] = Math.min(Math.max(value, -LARGEST_VALUE), LARGEST_VALUE) + 0;
  }
  return Object.keys(uncapped).length > 0 ? { scores, uncapped } : { scores };
}

function numberOf(said: unknown): number | undefined {
  // R wraps every value in a list of one.
  const value: unknown = Array.isArray(said) && said.length === 1 ? said[0] : said;
  // JavaScript and pandas write NaN as null.
  if (value === null) return NaN;
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string') return undefined;
  const text = value.trim().toLowerCase();
  return DECIMAL.test(text) ? Number(text) : WORDS.get(text);
}
