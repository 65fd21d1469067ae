import type { EvaluatorPin } from './evaluator';
import type { JsonObject } from './scalars';

// A config holds each of these under one name in every domain, so that a verifier finds it without knowing the domain.

export const isPairwise = (config: JsonObject): boolean =>
  (config['evaluatorPin'] as EvaluatorPin | undefined)?.pairwise === true;

export const repeatsIn = ({ repeats }: JsonObject): number => (typeof repeats === 'number' ? repeats : 1);

export const balancesClasses = (config: JsonObject): boolean => typeof config['balanceField'] === 'string';

/** Stands for a bound until the gate has set it. */
export const UNBOUNDED = 1e12;

export const awaitsCap = ({ max }: { max: number }): boolean => max === UNBOUNDED;
