import type { FunctionName } from '../numeric/columns';

export const FORMULA_LIMITS = { characters: 4000, parts: 2000, depth: 40, constants: 24 } as const;

/** `settled` is its left side where the right agrees with it, and has no value elsewhere. */
export type Operator = '+' | '-' | '*' | '/' | '^' | 'wrap' | 'settled';

/** A named part is shared by all who use it, and is worked out once. */
export type Part =
  | { kind: 'number'; value: number }
  | { kind: 'variable'; name: string }
  | { kind: 'constant'; index: number }
  | { kind: 'call'; name: FunctionName; of: Part }
  | { kind: 'operation'; operator: Operator; left: Part; right: Part };

export interface Formula {
  text: string;
  /** Each after those that it uses. The last is the result. */
  parts: Part[];
  /** Those that it reads. */
  variables: string[];
  /** The free ones, each with where its fit should start, if the formula says. */
  constants: { name: string; start?: number }[];
}

export class FormulaError extends Error {
  override readonly name = 'FormulaError';
}
