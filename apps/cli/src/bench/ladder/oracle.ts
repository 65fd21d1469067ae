import type { ClaimVerdict } from '@heldout/contracts';
import { mean, variance } from '@heldout/evaluation';
import { Knobs, scoreShift, ShiftConfig } from '@heldout/shift';

export const SMALLEST_EFFECT = 0.02;
export const BOUNDARIES = [-1, -0.5, 0.5, 1].map((multiple) => multiple * SMALLEST_EFFECT);
export const ORACLE_SEEDS = 1000;
const LEAST_DISTANCE = 0.002;
const LEAST_ERRORS = 3;

export type Answer = Exclude<ClaimVerdict, 'underpowered'>;

export interface Truth {
  question: string;
  effect: number;
  /** The standard error of `effect`. */
  error: number;
}

export function classOf(effect: number): Answer {
  if (Math.abs(effect) > SMALLEST_EFFECT) return effect > 0 ? 'supported' : 'refuted';
  return Math.abs(effect) < SMALLEST_EFFECT / 2 ? 'no-effect' : 'inconclusive';
}

export const distanceOf = (effect: number): number =>
  Math.min(...BOUNDARIES.map((boundary) => Math.abs(effect - boundary)));

export const isClear = ({ effect, error }: Truth): boolean =>
  effect !== 0 && distanceOf(effect) >= Math.max(LEAST_DISTANCE, LEAST_ERRORS * error);

/** Every case of a trial or sweep has a seed of 64 hex digits, so none can have one of these. */
export function measureTruth(question: string, seeds = ORACLE_SEEDS): Truth {
  const config = ShiftConfig.parse({ question });
  const [treatment, control] = [Knobs.parse({ drop: 'shifted' }), Knobs.parse({})];
  const effects = Float64Array.from({ length: seeds }, (_, index) => {
    const seed = `oracle/${question}/${index}`;
    return scoreShift(config, treatment, seed) - scoreShift(config, control, seed);
  });
  const rounded = (value: number) => Math.round(value * 1e6) / 1e6;
  return { question, effect: rounded(mean(effects)), error: rounded(Math.sqrt(variance(effects) / seeds)) };
}
